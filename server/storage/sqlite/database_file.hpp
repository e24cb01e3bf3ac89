#pragma once

#include <array>
#include <filesystem>
#include <utility>

#include <sys/types.h>

#include "common/system/descriptor.hpp"
#include "server/storage/sqlite/sqlite.hpp"

namespace ttt {

// A database of ours, open for writing. Any other file is refused, and left untouched.
class DatabaseFile {
public:
    enum class Role : std::uint8_t {
        server,   // the only one: makes the file if need be, and migrates it
        visitor,  // an operator's command, perhaps beside a running server
    };

    // The device and inode of the file and of its log; zeros for one that is missing.
    using Identities = std::array<std::pair<dev_t, ino_t>, 2>;

    DatabaseFile(const std::filesystem::path& path, Role role);

    sqlite::Database& database() { return database_; }

    // Throws unless it has today's schema. A visitor migrates nothing, since an older server may be using the
    // file.
    sqlite::Database& current_database();

    // Throws unless the files are still where a restart would look, and a write reaches the disk.
    void check_health();

private:
    std::filesystem::path path_;
    Identities identities_;

    // Closing any descriptor of a file drops SQLite's locks on it, so this one must be closed last.
    Descriptor descriptor_;
    sqlite::Database database_;
};

}  // namespace ttt
