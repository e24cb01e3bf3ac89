#include "client/shared/identity/private_file.hpp"

#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>

#include "common/system/data_directory.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_file_bytes = std::size_t{256} * 1024;

[[noreturn]] void fail(const std::string& action, const fs::path& path, int error = errno) {
    throw std::system_error(error, std::generic_category(), "cannot " + action + " " + path.string());
}

bool write_all(const Descriptor& file, std::string_view content) {
    while (!content.empty()) {
        const auto written = ::write(file.number(), content.data(), content.size());
        if (written < 0) {
            return false;
        }
        content.remove_prefix(written);
    }
    return true;
}

}  // namespace

std::optional<std::string> read_private_file(const fs::path& path) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file.is_open() && errno == ENOENT) {
        return std::nullopt;
    }
    std::string content(max_file_bytes, '\0');
    const auto length = file.is_open() ? ::read(file.number(), content.data(), content.size()) : -1;
    if (length < 0) {
        fail("read", path);
    }
    content.resize(length);
    return content;
}

void write_private_file(const fs::path& path, std::string_view content) {
    make_private_directory(path.parent_path());
    std::string draft = path.string() + ".XXXXXX";
    const Descriptor file(::mkstemp(draft.data()));  // with mode 0600
    if (!file.is_open()) {
        fail("write", path);
    }
    if (!write_all(file, content) || ::fsync(file.number()) != 0 ||
        ::rename(draft.c_str(), path.c_str()) != 0) {
        const int error = errno;
        ::unlink(draft.c_str());
        fail("write", path, error);
    }
    sync_directory(path.parent_path());
}

std::optional<Descriptor> lock_private_file(const fs::path& path) {
    make_private_directory(path.parent_path());
    Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    if (file.is_open() && ::flock(file.number(), LOCK_EX | LOCK_NB) == 0) {
        return file;
    }
    if (errno != EWOULDBLOCK) {
        fail("lock", path);
    }
    return std::nullopt;
}

}  // namespace ttt::client
