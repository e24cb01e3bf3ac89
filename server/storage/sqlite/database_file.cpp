#include "server/storage/sqlite/database_file.hpp"

#include <array>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "common/system/data_directory.hpp"
#include "server/storage/sqlite/migrations.hpp"

namespace ttt::server::sqlite {
namespace {

namespace fs = std::filesystem;

// A longer log has more rewrites of each page to skip, but its checkpoint holds commits up for longer.
constexpr int pages_between_checkpoints = 4000;

void check_version(const fs::path& path, std::int64_t version) {
    if (version > schema_version()) {
        refuse(path, "a newer version of ttt-server wrote it (schema " + std::to_string(version) +
                         "; this one reads up to " + std::to_string(schema_version()) + ")");
    }
}

// The header is read without SQLite, which may change a file just by opening it. The offsets are from
// https://sqlite.org/fileformat.html.
void check_header(const fs::path& path, const Descriptor& file, Role role) {
    std::array<char, 100> header{};
    const auto length = ::pread(file.number(), header.data(), header.size(), 0);
    if (length < 0) {
        refuse(path, std::generic_category().message(errno));
    }
    const auto number_at = [&](std::size_t offset) {
        std::uint32_t number = 0;
        for (std::size_t index = offset; index < offset + 4; ++index) {
            number = (number << 8U) | static_cast<unsigned char>(header.at(index));
        }
        return number;
    };
    if (length == 0 && role == Role::server) {
        return;
    }
    if (!std::string_view(header.data(), header.size()).starts_with("SQLite format 3") ||
        number_at(68) != application_id) {
        refuse(path, "it is not a ttt database");
    }
    check_version(path, number_at(60));
}

// SQLite would erase the log of a database that has been moved away, and with it that database's last moves.
// The path must exist by now, or a link to the database couldn't be followed.
void refuse_log_without_database(const fs::path& path) {
    const fs::path file = fs::canonical(path);
    const fs::path log = file.string() + "-wal";
    if (has_data(log) && !has_data(file)) {
        std::error_code ignored;
        fs::remove(file, ignored);  // so that the database can be put back
        refuse(path,
               "it is missing or empty, but " + log.string() +
                   " holds its last moves. Put the database back, or move that file to where the database "
                   "is now");
    }
}

Descriptor open_checked(const fs::path& path, Role role) {
    if (role == Role::server && path.has_parent_path()) {
        make_private_directory(path.parent_path());
    }
    Descriptor file(::open(path.c_str(), O_RDWR | O_CLOEXEC | (role == Role::server ? O_CREAT : 0), 0600));
    if (!file.is_open()) {
        refuse(path, std::generic_category().message(errno));
    }
    if (!fs::is_regular_file(path)) {
        refuse(path, "it is not a regular file");
    }
    // SQLite's own locks are of another kind, so this one keeps out nothing but a second server.
    if (role == Role::server && ::flock(file.number(), LOCK_EX | LOCK_NB) != 0) {
        refuse(path, errno == EWOULDBLOCK ? "it is in use by another ttt-server"
                                          : std::generic_category().message(errno));
    }
    if (role == Role::server) {
        refuse_log_without_database(path);
    }
    check_header(path, file, role);
    return file;
}

DatabaseFile::Identities identities_at(const fs::path& path) {
    const auto identity_of = [](const fs::path& file) {
        struct stat status{};
        ::stat(file.c_str(), &status);
        return std::pair(status.st_dev, status.st_ino);
    };
    std::error_code ignored;
    return {identity_of(path), identity_of(fs::canonical(path, ignored) += "-wal")};
}

}  // namespace

bool has_data(const fs::path& file) {
    std::error_code ignored;
    return fs::exists(file, ignored) && fs::file_size(file, ignored) != 0;
}

void require_database(const fs::path& path) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!file.is_open()) {
        refuse(path, std::generic_category().message(errno));
    }
    check_header(path, file, Role::command);
}

DatabaseFile::DatabaseFile(const fs::path& path, Role role, Warn warn)
    : path_(path),
      role_(role),
      pages_worth_a_warning_(8 * pages_between_checkpoints),
      descriptor_(open_checked(path, role)),
      database_(path, Connection::Access::read_write, std::move(warn)) {
    // The write-ahead log can hold a later version than the header.
    check_version(path, database_.value<std::int64_t>("PRAGMA user_version").value_or(0));
    database_.checkpoint_on_close(true);
    if (role == Role::server) {
        database_.run_script(use_small_pages);
        database_.run_script("PRAGMA cache_size = -8192");
        migrate(database_);  // first, so that a new file's own header says whose it is
        database_.run_script("PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 33554432");
        database_.run("SELECT id FROM server");  // the first read opens the log
        identities_ = identities_at(path);
    }
}

void DatabaseFile::bring_up_to_date() {
    if (!is_up_to_date()) {
        if (::flock(descriptor_.number(), LOCK_EX | LOCK_NB) != 0) {
            refuse(path_, "an older version of ttt-server is using it: restart that with this version first");
        }
        migrate(database_);
    }
}

bool DatabaseFile::is_up_to_date() {
    is_up_to_date_ = is_up_to_date_ || database_.value<int>("PRAGMA user_version") == schema_version();
    return is_up_to_date_;
}

void DatabaseFile::checkpoint_if_due() {
    const int pages = database_.pages_in_log();
    if (role_ != Role::server || pages < pages_between_checkpoints) {
        return;
    }
    database_.checkpoint();
    if (pages >= pages_worth_a_warning_) {
        pages_worth_a_warning_ = 2 * pages;
        database_.warn("the write-ahead log has grown to " + std::to_string(pages) +
                       " pages: is another program reading the database?");
    }
}

void DatabaseFile::check_health() {
    if (identities_at(path_) != identities_) {
        refuse(path_, "it, or its write-ahead log, has been moved or deleted");
    }
    // This always writes a page, whereas SQLite skips an UPDATE that changes nothing.
    database_.run_script("PRAGMA user_version = " + std::to_string(schema_version()));
    database_.checkpoint();
}

}  // namespace ttt::server::sqlite
