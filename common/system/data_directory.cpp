#include "common/system/data_directory.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>

#include <fcntl.h>
#include <sys/stat.h>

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
    if (!directory.has_relative_path() || fs::is_directory(directory, error)) {
        return;
    }
    make_private_directory(directory.parent_path());
    if (::mkdir(directory.c_str(), S_IRWXU) != 0) {
        const std::string cause = std::generic_category().message(errno);
        if (!fs::is_directory(directory, error)) {  // another program may just have made it
            throw std::runtime_error("cannot make the folder " + directory.string() + ": " + cause);
        }
    }
}

void sync_directory(const fs::path& directory) {
    const Descriptor opened(::open(directory.c_str(), O_RDONLY | O_CLOEXEC));
    if (opened.is_open()) {
        ::fsync(opened.number());
    }
}

}  // namespace ttt
