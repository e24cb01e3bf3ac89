#include "server/storage/sqlite/connection.hpp"

#include <algorithm>
#include <cerrno>
#include <stdexcept>
#include <system_error>

#include <sqlite3.h>

namespace ttt::server::sqlite {
namespace {

// Long enough for an operator's command to finish its write on a slow disk.
constexpr int busy_timeout_ms = 30'000;

void plus(sqlite3_context* call, int /*count*/, sqlite3_value** operands) {
    sqlite3_result_int64(call, std::min(sqlite3_value_int64(operands[0]), sqlite3_int64{sql::largest_count}) +
                                   sqlite3_value_int64(operands[1]));
}

// The value must last as long as the statement's run. SQLite takes a null pointer, which an empty vector may
// give, for NULL.
int bind_value(sqlite3_stmt* statement, int index, const sql::Value& value) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) {
        return sqlite3_bind_int64(statement, index, *whole);
    }
    if (const auto* real = std::get_if<double>(&value)) {
        return sqlite3_bind_double(statement, index, *real);
    }
    if (const auto* text = std::get_if<std::string>(&value)) {
        return sqlite3_bind_text64(statement, index, text->data(), text->size(), SQLITE_STATIC, SQLITE_UTF8);
    }
    if (const auto* blob = std::get_if<sql::Blob>(&value)) {
        return blob->empty()
                   ? sqlite3_bind_zeroblob(statement, index, 0)
                   : sqlite3_bind_blob64(statement, index, blob->data(), blob->size(), SQLITE_STATIC);
    }
    return sqlite3_bind_null(statement, index);
}

template <class Bytes>
Bytes bytes_in(sqlite3_value* value) {
    const auto* bytes = static_cast<const Bytes::value_type*>(sqlite3_value_blob(value));
    return Bytes(bytes, bytes + sqlite3_value_bytes(value));
}

sql::Value value_in(sqlite3_value* value) {
    switch (sqlite3_value_type(value)) {
        case SQLITE_INTEGER:
            return static_cast<std::int64_t>(sqlite3_value_int64(value));
        case SQLITE_FLOAT:
            return sqlite3_value_double(value);
        case SQLITE_TEXT:
            return bytes_in<std::string>(value);
        case SQLITE_BLOB:
            return bytes_in<sql::Blob>(value);
        default:
            return {};
    }
}

}  // namespace

void refuse(const std::filesystem::path& database, const std::string& cause) {
    throw std::runtime_error(cannot_use(database, cause));
}

// A cursor holds its statement from the first step until it is destroyed.
class Connection::Cursor final : public sql::Cursor {
public:
    Cursor(Connection& connection, const char* sql, sql::Values values)
        : connection_(connection), sql_(sql), values_(std::move(values)) {}
    Cursor(const Cursor&) = delete;
    Cursor& operator=(const Cursor&) = delete;
    ~Cursor() override { sqlite3_reset(statement_); }

    bool step() override {
        if (statement_ == nullptr) {
            statement_ = connection_.prepared(sql_);
            for (int index = 0; const sql::Value& value : values_) {
                connection_.check(bind_value(statement_, ++index, value));
            }
        }
        errno = 0;
        const int status = sqlite3_step(statement_);
        if (status != SQLITE_ROW && status != SQLITE_DONE) {
            connection_.check(status);
        }
        return status == SQLITE_ROW;
    }

    // SQLite calls such a value unprotected, which matters only on a connection that threads share.
    sql::Value column(int index) const override { return value_in(sqlite3_column_value(statement_, index)); }

private:
    Connection& connection_;
    const char* sql_;
    sql::Values values_;
    sqlite3_stmt* statement_ = nullptr;
};

Connection::Connection(std::filesystem::path path, Access access, Warn warn)
    : Database(std::move(warn)), path_(std::move(path)) {
    // SQLite's count of the memory in use, which nothing here reads, takes a lock at every allocation.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    const int mode = access == Access::read_only ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
    sqlite3* handle = nullptr;
    // An absolute path can't be taken for ":memory:" or a URI.
    const int status = sqlite3_open_v2(absolute(path_).c_str(), &handle, mode | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(handle);
    check(status);
    check(sqlite3_busy_timeout(handle, busy_timeout_ms));
    checkpoint_on_close(false);
    const auto note_log_length = [](void* self, sqlite3* /*handle*/, const char* /*name*/, int pages) {
        static_cast<Connection*>(self)->pages_in_log_ = pages;
        return SQLITE_OK;
    };
    sqlite3_wal_hook(handle, note_log_length, this);
    check(sqlite3_create_function(handle, "plus", 2, SQLITE_UTF8 | SQLITE_DETERMINISTIC, nullptr, plus,
                                  nullptr, nullptr));
    // With no temporary files, storage goes on working when the server is out of descriptors.
    run_script("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY");
    roll_back_ = prepared("ROLLBACK");
}

void Connection::run_script(const std::string& sql) {
    errno = 0;
    check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

// After some errors SQLite has rolled back already, and this fails harmlessly.
void Connection::roll_back() noexcept {
    sqlite3_step(roll_back_);
    sqlite3_reset(roll_back_);
}

std::unique_ptr<sql::Cursor> Connection::open(const char* sql, sql::Values values) {
    return std::make_unique<Cursor>(*this, sql, std::move(values));
}

void Connection::execute(const char* sql, sql::Values values) {
    Cursor(*this, sql, std::move(values)).step();
}

void Connection::begin(Access access) {
    run(access == Access::read_only ? "BEGIN" : "BEGIN IMMEDIATE");
}

void Connection::copy_from(Connection& other) {
    sqlite3_backup* copying = ::sqlite3_backup_init(handle_.get(), "main", other.handle_.get(), "main");
    const int status =
        copying != nullptr ? ::sqlite3_backup_step(copying, -1) : ::sqlite3_errcode(handle_.get());
    ::sqlite3_backup_finish(copying);
    check(status == SQLITE_DONE ? SQLITE_OK : status);
}

void Connection::checkpoint() {
    errno = 0;
    const int status =
        sqlite3_wal_checkpoint_v2(handle_.get(), nullptr, SQLITE_CHECKPOINT_PASSIVE, nullptr, nullptr);
    check(status == SQLITE_BUSY ? SQLITE_OK : status);
}

void Connection::checkpoint_on_close(bool wanted) {
    check(sqlite3_db_config(handle_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, wanted ? 0 : 1, nullptr));
}

void Connection::check(int status) const {
    if (status == SQLITE_OK) {
        return;
    }
    // SQLite doesn't keep the system's error for a commit that it had to roll back.
    const int system_error =
        sqlite3_system_errno(handle_.get()) != 0 ? sqlite3_system_errno(handle_.get()) : errno;
    std::string cause = sqlite3_errmsg(handle_.get());
    if ((status == SQLITE_IOERR || status == SQLITE_CANTOPEN) && system_error != 0) {
        cause += " (" + std::generic_category().message(system_error) + ")";
    }
    if (status == SQLITE_CORRUPT) {
        throw DamagedPage(cannot_use(path_, cause));
    }
    refuse(path_, cause);
}

void Connection::Close::operator()(sqlite3* handle) const {
    sqlite3_close(handle);
}

void Connection::Close::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

sqlite3_stmt* Connection::prepared(const char* sql) {
    auto& cached = statements_[sql];
    if (!cached) {
        sqlite3_stmt* statement = nullptr;
        check(sqlite3_prepare_v3(handle_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
        cached.reset(statement);
    }
    return cached.get();
}

}  // namespace ttt::server::sqlite
