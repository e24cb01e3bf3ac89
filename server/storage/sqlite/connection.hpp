#pragma once

#include <filesystem>
#include <unordered_map>

#include "server/storage/sql/database.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace ttt::server::sqlite {

[[noreturn]] void refuse(const std::filesystem::path& database, const std::string& cause);

// A thin layer over SQLite's C interface. A query runs when its first row is read.
class Connection final : public sql::Database {
public:
    // The file must exist.
    Connection(std::filesystem::path path, Access access, Warn warn = [](const std::string&) {});

    bool is_remote() const override { return false; }
    std::unique_ptr<sql::Cursor> open(const char* sql, sql::Values values) override;
    void execute(const char* sql, sql::Values values) override;
    void wait() override {}
    void begin(Access access) override;
    void roll_back() noexcept override;

    void run_script(const std::string& sql);

    // Replaces this database's contents with those of `other`, all or nothing. Their pages must be of one
    // size.
    void copy_from(Connection& other);

    // No commit checkpoints by itself, since SQLite would discard the result. This copies as much of the log
    // into the file as readers allow.
    void checkpoint();
    int pages_in_log() const { return pages_in_log_; }  // after this connection's last commit

    // Unless this is turned on, closing the connection leaves the files as they are.
    void checkpoint_on_close(bool wanted);

private:
    class Cursor;

    struct Close {
        void operator()(sqlite3* handle) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    sqlite3_stmt* prepared(const char* sql);
    void check(int status) const;

    std::filesystem::path path_;
    int pages_in_log_ = 0;
    std::unique_ptr<sqlite3, Close> handle_;
    std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
    sqlite3_stmt* roll_back_ = nullptr;  // prepared in advance, since `roll_back` must not throw
};

}  // namespace ttt::server::sqlite
