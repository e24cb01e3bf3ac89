#pragma once

#include <filesystem>

#include "common/descriptor.hpp"
#include "server/storage/sqlite.hpp"

namespace ttt {

// A database of ours, open for writing. Any other file is refused, and left untouched.
class DatabaseFile {
public:
    enum class Role : std::uint8_t {
        server,   // the only one: makes the file if need be, and migrates it
        visitor,  // an operator's command, perhaps beside a running server
    };

    DatabaseFile(const std::filesystem::path& path, Role role);

    sqlite::Database& database() { return database_; }

private:
    // Closing any descriptor of a file drops SQLite's locks on it, so this one must be closed last.
    Descriptor descriptor_;
    sqlite::Database database_;
};

}  // namespace ttt
