#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "common/enum_names.hpp"
#include "server/storage/open.hpp"

struct sqlite3;
struct sqlite3_stmt;

// A thin layer over SQLite's C interface. Failures throw, with the file and the cause. A value or a
// page that makes no sense throws `DamagedRecord`.
namespace ttt::sqlite {

using Blob = std::vector<std::uint8_t>;

class Database;

[[noreturn]] void refuse(const std::filesystem::path& database, const std::string& cause);

// One run of a statement. Enums are stored by name, and an empty std::optional as NULL.
class Rows {
public:
    template <class... Values>
    Rows(const Database& database, sqlite3_stmt* statement, const Values&... values)
        : Rows(&database, statement) {
        [[maybe_unused]] int index = 0;
        (bind(++index, values), ...);
    }
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;
    ~Rows();

    bool next();

    // Fills the arguments from the next row's columns, in order.
    template <class... Values>
    bool next(Values&... values) {
        const bool found = next();
        if (found) {
            int index = 0;
            (read(index++, values), ...);
        }
        return found;
    }

private:
    Rows(const Database* database, sqlite3_stmt* statement) : database_(*database), statement_(statement) {}

    void bind(int index, std::nullopt_t);
    void bind(int index, std::int64_t value);
    void bind(int index, double value);
    void bind(int index, std::string_view value);
    void bind(int index, const Blob& value);

    template <class Value>
        requires std::is_integral_v<Value> || std::is_enum_v<Value>
    void bind(int index, Value value) {
        if constexpr (std::is_enum_v<Value>) {
            bind(index, name_of(value));
        } else {
            bind(index, static_cast<std::int64_t>(value));
        }
    }

    template <class Value>
    void bind(int index, const std::optional<Value>& value) {
        value ? bind(index, *value) : bind(index, std::nullopt);
    }

    bool is_null(int index) const;
    void read(int index, std::int64_t& value) const;
    void read(int index, int& value) const;
    void read(int index, bool& value) const;
    void read(int index, double& value) const;
    void read(int index, std::string& value) const;
    void read(int index, Blob& value) const;

    template <class Enum>
        requires std::is_enum_v<Enum>
    void read(int index, Enum& value) const {
        std::string name;
        read(index, name);
        const auto named = enum_named<Enum>(name);
        if (!named) {
            throw DamagedRecord("the stored value '" + name + "' means nothing");
        }
        value = *named;
    }

    template <class Value>
    void read(int index, std::optional<Value>& value) const {
        is_null(index) ? value.reset() : read(index, value.emplace());
    }

    const Database& database_;
    sqlite3_stmt* statement_;
};

// One connection, for one thread at a time.
class Database {
public:
    enum class Access : std::uint8_t { read_only, read_write };

    Database(const Database&) = delete;  // SQLite keeps its address
    Database& operator=(const Database&) = delete;

    // The file must exist.
    Database(std::filesystem::path path, Access access, Warn warn = [](const std::string&) {});

    // `sql` must live as long as the database: its prepared statement is found again by its address.
    template <class... Values>
    Rows query(const char* sql, const Values&... values) {
        return Rows(*this, prepared(sql), values...);
    }

    template <class... Values>
    void run(const char* sql, const Values&... values) {
        query(sql, values...).next();
    }

    // The first column of the first row.
    template <class Result, class... Values>
    std::optional<Result> value(const char* sql, const Values&... values) {
        std::optional<Result> result;
        query(sql, values...).next(result);
        return result;
    }

    // What `read` gives; or, with a warning, nothing if it meets damage.
    template <class Read>
    std::optional<std::invoke_result_t<Read>> unless_damaged(Read read) const {
        try {
            return read();
        } catch (const DamagedRecord& damage) {
            warn_(damage.what());
            return std::nullopt;
        }
    }

    void warn(const std::string& trouble) const { warn_(trouble); }

    void run_script(const std::string& sql);
    void roll_back() noexcept;
    std::int64_t last_row_id() const;
    int changed_rows() const;

    // No commit checkpoints by itself, since SQLite would discard the result. This copies as much of the log
    // into the file as readers allow.
    void checkpoint();
    int pages_in_log() const { return pages_in_log_; }  // after this connection's last commit

    // Unless this is turned on, closing the connection leaves the files as they are.
    void checkpoint_on_close(bool wanted);

    void check(int status) const;

private:
    struct Close {
        void operator()(sqlite3* handle) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    sqlite3_stmt* prepared(const char* sql);

    std::filesystem::path path_;
    Warn warn_;
    int pages_in_log_ = 0;
    std::unique_ptr<sqlite3, Close> handle_;
    std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

// Rolls back unless it is committed. One that only reads gives its queries a single snapshot.
class Scope {
public:
    Scope(Database& database, Database::Access access);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

    void commit();

private:
    Database& database_;
    bool committed_ = false;
};

}  // namespace ttt::sqlite
