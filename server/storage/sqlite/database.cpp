#include "server/storage/sqlite/database.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <stdexcept>
#include <system_error>

#include <climits>
#include <sqlite3.h>

namespace ttt::sqlite {
namespace {

// Long enough for an operator's command to finish its write on a slow disk.
constexpr int busy_timeout_ms = 30'000;

std::string failure_text(const std::filesystem::path& database, const std::string& cause) {
    return "cannot use the database " + database.string() + ": " + cause;
}

}  // namespace

void refuse(const std::filesystem::path& database, const std::string& cause) {
    throw std::runtime_error(failure_text(database, cause));
}

Rows::~Rows() {
    sqlite3_reset(statement_);
}

bool Rows::next() {
    errno = 0;
    const int status = sqlite3_step(statement_);
    if (status != SQLITE_ROW && status != SQLITE_DONE) {
        database_.check(status);
    }
    return status == SQLITE_ROW;
}

void Rows::bind(int index, std::nullopt_t /*null*/) {
    database_.check(sqlite3_bind_null(statement_, index));
}

void Rows::bind(int index, std::int64_t value) {
    database_.check(sqlite3_bind_int64(statement_, index, value));
}

void Rows::bind(int index, double value) {
    database_.check(sqlite3_bind_double(statement_, index, value));
}

// SQLite takes a null pointer, which an empty container may give, for NULL.
void Rows::bind(int index, std::string_view value) {
    const char* bytes = value.empty() ? "" : value.data();
    database_.check(
        sqlite3_bind_text64(statement_, index, bytes, value.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Rows::bind(int index, const Blob& value) {
    database_.check(
        value.empty() ? sqlite3_bind_zeroblob(statement_, index, 0)
                      : sqlite3_bind_blob64(statement_, index, value.data(), value.size(), SQLITE_TRANSIENT));
}

bool Rows::is_null(int index) const {
    return sqlite3_column_type(statement_, index) == SQLITE_NULL;
}

// Clamped, so that adding a few damaged totals together can't overflow. SQL that adds to one does the same.
void Rows::read(int index, std::int64_t& value) const {
    constexpr std::int64_t largest = std::int64_t{1} << 60;
    value = std::clamp<std::int64_t>(sqlite3_column_int64(statement_, index), -largest, largest);
}

void Rows::read(int index, int& value) const {
    value =
        static_cast<int>(std::clamp<std::int64_t>(sqlite3_column_int64(statement_, index), INT_MIN, INT_MAX));
}

void Rows::read(int index, bool& value) const {
    value = sqlite3_column_int(statement_, index) != 0;
}

void Rows::read(int index, double& value) const {
    value = sqlite3_column_double(statement_, index);
    if (!std::isfinite(value)) {
        throw DamagedRecord("a stored number is infinite");
    }
}

void Rows::read(int index, std::string& value) const {
    const auto* bytes = sqlite3_column_text(statement_, index);
    value.assign(bytes, bytes + sqlite3_column_bytes(statement_, index));
}

void Rows::read(int index, Blob& value) const {
    const auto* bytes = static_cast<const std::uint8_t*>(sqlite3_column_blob(statement_, index));
    value.assign(bytes, bytes + sqlite3_column_bytes(statement_, index));
}

Database::Database(std::filesystem::path path, Access access, Warn warn)
    : path_(std::move(path)), warn_(std::move(warn)) {
    // Its count of the memory in use, which nothing here reads, takes a lock at every allocation.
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
        static_cast<Database*>(self)->pages_in_log_ = pages;
        return SQLITE_OK;
    };
    sqlite3_wal_hook(handle, note_log_length, this);
    // With no temporary files, storage goes on working when the server is out of descriptors.
    run_script("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY");
}

void Database::run_script(const std::string& sql) {
    errno = 0;
    check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

// After some errors SQLite has rolled back already, and this fails harmlessly.
void Database::roll_back() noexcept {
    sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

std::int64_t Database::last_row_id() const {
    return sqlite3_last_insert_rowid(handle_.get());
}

int Database::changed_rows() const {
    return sqlite3_changes(handle_.get());
}

void Database::checkpoint() {
    errno = 0;
    const int status =
        sqlite3_wal_checkpoint_v2(handle_.get(), nullptr, SQLITE_CHECKPOINT_PASSIVE, nullptr, nullptr);
    check(status == SQLITE_BUSY ? SQLITE_OK : status);
}

void Database::checkpoint_on_close(bool wanted) {
    check(sqlite3_db_config(handle_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, wanted ? 0 : 1, nullptr));
}

void Database::check(int status) const {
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
        throw DamagedRecord(failure_text(path_, cause));
    }
    refuse(path_, cause);
}

void Database::Close::operator()(sqlite3* handle) const {
    sqlite3_close(handle);
}

void Database::Close::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

sqlite3_stmt* Database::prepared(const char* sql) {
    auto& cached = statements_[sql];
    if (!cached) {
        sqlite3_stmt* statement = nullptr;
        check(sqlite3_prepare_v3(handle_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
        cached.reset(statement);
    }
    return cached.get();
}

Scope::Scope(Database& database, Database::Access access) : database_(database) {
    database_.run(access == Database::Access::read_only ? "BEGIN" : "BEGIN IMMEDIATE");
}

Scope::~Scope() {
    if (!committed_) {
        database_.roll_back();
    }
}

void Scope::commit() {
    database_.run("COMMIT");
    committed_ = true;
}

}  // namespace ttt::sqlite
