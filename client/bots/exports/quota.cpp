#include "client/bots/exports/quota.hpp"

#include <array>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>

#include <fmt/core.h>

#include "common/system/descriptor.hpp"

namespace ttt::client {
namespace {

[[noreturn]] void fail_to_write(const std::filesystem::path& path) {
    const int error = errno;
    throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
}

// Any other errno is the machine's failure, and must not be reported as a student's missing file.
bool is_fault_of_name(int error) {
    return error == EEXIST || error == EISDIR || error == ENOTDIR || error == ENAMETOOLONG ||
           error == EINVAL || error == EILSEQ;
}

}  // namespace

void Quota::require_room(std::uint64_t bytes) const {
    if (bytes > (bounds_.mib << 20) - bytes_) {
        throw UnusableFile(fmt::format("goes past the bound of {} MiB", bounds_.mib));
    }
}

void Quota::require_depth(std::size_t depth) const {
    if (depth > bounds_.depth) {
        throw UnusableFile(fmt::format("goes past the bound of {} folders deep", bounds_.depth));
    }
}

void Quota::take_bytes(std::uint64_t bytes) {
    require_room(bytes);
    bytes_ += bytes;
}

void Quota::take_entry() {
    if (entries_ == bounds_.entries) {
        throw UnusableFile(fmt::format("goes past the bound of {} files and folders", bounds_.entries));
    }
    ++entries_;
}

void make_private_folder(const std::filesystem::path& folder) {
    if (std::filesystem::create_directories(folder)) {
        std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
    }
}

bool make_subfolder(const std::filesystem::path& folder) {
    if (::mkdir(folder.c_str(), 0700) != 0 && !is_fault_of_name(errno)) {
        fail_to_write(folder);
    }
    std::error_code ignored;
    return std::filesystem::is_directory(std::filesystem::symlink_status(folder, ignored));
}

bool write_new_file(const std::filesystem::path& file, bool is_executable, Quota& quota,
                    const std::function<std::size_t(std::span<char>)>& read) {
    const Descriptor output(
        ::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, is_executable ? 0700 : 0600));
    if (!output.is_open()) {
        if (is_fault_of_name(errno)) {
            return false;
        }
        fail_to_write(file);
    }
    try {
        std::array<char, 65536> buffer{};
        while (const std::size_t size = read(buffer)) {
            quota.take_bytes(size);
            for (std::size_t done = 0; done < size;) {
                const ssize_t written = ::write(output.number(), buffer.data() + done, size - done);
                if (written < 0) {
                    fail_to_write(file);
                }
                done += written;
            }
        }
    } catch (...) {
        ::unlink(file.c_str());
        throw;
    }
    return true;
}

}  // namespace ttt::client
