#pragma once

#include <array>
#include <filesystem>
#include <utility>

#include <sys/types.h>

#include "common/system/descriptor.hpp"
#include "server/storage/access.hpp"
#include "server/storage/sqlite/connection.hpp"

namespace ttt::server::sqlite {

// For a new file. A game's results change a row each on a dozen pages, so small ones are cheaper.
inline constexpr const char* use_small_pages = "PRAGMA page_size = 2048";

bool has_data(const std::filesystem::path& file);

// Throws unless the file is a database of ours that this version can read.
void require_database(const std::filesystem::path& path);

// A database of ours, open for writing. Any other file is refused, and left untouched.
class DatabaseFile {
public:
    // The device and inode of the file and of its log; zeros for one that is missing.
    using Identities = std::array<std::pair<dev_t, ino_t>, 2>;

    DatabaseFile(const std::filesystem::path& path, Role role, Warn warn);

    Connection& database() { return database_; }

    // Migrates an older file, for a command that writes to it. Throws if an older server is using it.
    void bring_up_to_date();

    bool is_up_to_date();

    // Called after each commit. Only the server checkpoints while it runs: before 3.51.3, SQLite can corrupt
    // a database that one connection checkpoints while another writes.
    void checkpoint_if_due();

    // Throws unless the files are still where a restart would look, and a write reaches the disk.
    void check_health();

private:
    std::filesystem::path path_;
    Identities identities_;
    Role role_;
    bool is_up_to_date_ = false;
    int pages_worth_a_warning_;

    // Closing any descriptor of a file drops SQLite's locks on it, so this one must be closed last.
    Descriptor descriptor_;
    Connection database_;
};

}  // namespace ttt::server::sqlite
