#include "common/system/data_directory.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>

#include <fcntl.h>

#include "common/system/descriptor.hpp"

namespace ttt {

namespace fs = std::filesystem;

fs::path data_directory() {
    // The XDG specification has a relative path ignored.
    if (const char* data_home = std::getenv("XDG_DATA_HOME"); data_home != nullptr && *data_home == '/') {
        return fs::path(data_home) / "ttt";
    }
    if (const char* home = std::getenv("HOME"); home != nullptr && *home != '\0') {
        return fs::path(home) / ".local/share/ttt";
    }
    throw std::runtime_error("there is nowhere to keep data: set HOME or XDG_DATA_HOME");
}

void make_private_directory(const fs::path& directory) {
    std::error_code error;
    if (fs::create_directories(directory, error)) {
        fs::permissions(directory, fs::perms::owner_all, error);
    }
    if (error) {
        throw std::runtime_error("cannot make the folder " + directory.string() + ": " + error.message());
    }
}

void sync_directory(const fs::path& directory) {
    const Descriptor opened(::open(directory.c_str(), O_RDONLY | O_CLOEXEC));
    if (opened.is_open()) {
        ::fsync(opened.number());
    }
}

}  // namespace ttt
