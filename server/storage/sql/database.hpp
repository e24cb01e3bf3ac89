#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "common/enum_names.hpp"
#include "server/storage/access.hpp"

// What the files of this folder need of a database. Their SQL is what SQLite and PostgreSQL have in common,
// with two additions that each must provide: parameters are `?` or `?N`, and `plus(a, b)` adds without
// overflowing.
//
// Failures throw, with the database and the cause. A value or a page that makes no sense throws
// `DamagedRecord`.
namespace ttt::server::sql {

using Blob = std::vector<std::uint8_t>;
using Value = std::variant<std::monostate, std::int64_t, double, std::string, Blob>;
using Values = std::vector<Value>;

// What is read, or given to `plus`, is cut down to this, so that adding a few damaged totals can't overflow.
inline constexpr std::int64_t largest_count = std::int64_t{1} << 60;

// Enums are stored by name, and an empty std::optional as NULL.
template <class Given>
Value value_of(Given&& given) {
    using Type = std::remove_cvref_t<Given>;
    if constexpr (requires { given.has_value(); }) {
        return given ? value_of(*given) : Value();
    } else if constexpr (std::is_enum_v<Type>) {
        return std::string(name_of(given));
    } else if constexpr (std::is_integral_v<Type>) {
        return static_cast<std::int64_t>(given);
    } else {
        return std::forward<Given>(given);
    }
}

Values values_of(auto&&... given) {
    Values values;
    values.reserve(sizeof...(given));
    (values.push_back(value_of(std::forward<decltype(given)>(given))), ...);
    return values;
}

class Cursor {
public:
    virtual ~Cursor() = default;

    virtual bool step() = 0;
    virtual Value column(int index) const = 0;
};

// The answer to a query, as of some moment between asking and the first `step`. Only that step waits for the
// database, so queries that are all asked before any is read share one round trip.
class Rows {
public:
    explicit Rows(std::unique_ptr<Cursor> cursor) : cursor_(std::move(cursor)) {}

    // Goes to the next row, if there is one.
    bool step() { return cursor_->step(); }

    // Fills the arguments from this row's columns, in order. NULL gives zero, or nothing.
    template <class... Targets>
    void fill(Targets&... targets) const {
        [[maybe_unused]] int index = 0;
        (read(cursor_->column(index++), targets), ...);
    }

    void fill_from(int index, auto& target) const { read(cursor_->column(index), target); }

    template <class... Targets>
    bool next(Targets&... targets) {
        const bool found = step();
        if (found) {
            fill(targets...);
        }
        return found;
    }

    // The first column of the next row.
    template <class Result>
    std::optional<Result> value() {
        std::optional<Result> result;
        next(result);
        return result;
    }

    // What `read_one` gives for each row.
    template <class Read>
    auto all(Read read_one) {
        std::vector<std::invoke_result_t<Read, const Rows&>> results;
        while (step()) {
            results.push_back(read_one(*this));
        }
        return results;
    }

    // The first column of every row.
    template <class Result>
    std::vector<Result> all() {
        std::vector<Result> results;
        for (Result result{}; next(result);) {
            results.push_back(result);
        }
        return results;
    }

private:
    static void read(const Value& value, std::int64_t& target);
    static void read(const Value& value, int& target);
    static void read(const Value& value, bool& target);
    static void read(const Value& value, double& target);
    static void read(Value&& value, std::string& target);
    static void read(Value&& value, Blob& target);

    template <class Enum>
        requires std::is_enum_v<Enum>
    static void read(Value&& value, Enum& target) {
        std::string name;
        read(std::move(value), name);
        const auto named = enum_named<Enum>(name);
        if (!named) {
            throw DamagedRecord("the stored value '" + name + "' means nothing");
        }
        target = *named;
    }

    template <class Target>
    static void read(Value&& value, std::optional<Target>& target) {
        std::holds_alternative<std::monostate>(value) ? target.reset()
                                                      : read(std::move(value), target.emplace());
    }

    std::unique_ptr<Cursor> cursor_;
};

// One connection, for one thread at a time. Each `sql` must live as long as the connection, since a prepared
// statement is found again by that address.
class Database {
public:
    enum class Access : std::uint8_t { read_only, read_write };

    explicit Database(Warn warn) : warn_(std::move(warn)) {}
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    virtual ~Database() = default;

    Rows query(const char* sql, const auto&... values) { return Rows(open(sql, values_of(values...))); }

    // The statement may not have run when this returns. If it fails, the next wait throws.
    void run(const char* sql, const auto&... values) { execute(sql, values_of(values...)); }

    template <class Result>
    std::optional<Result> value(const char* sql, const auto&... values) {
        return query(sql, values...).template value<Result>();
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

    // Whether waiting for an answer costs a round trip.
    virtual bool is_remote() const = 0;

    virtual std::unique_ptr<Cursor> open(const char* sql, Values values) = 0;
    virtual void execute(const char* sql, Values values) = 0;

    // For an UPDATE without subqueries, whose runs each change another row. Its values are integers, or blobs
    // that may be NULL.
    virtual void execute_each(const char* sql, std::size_t count,
                              const std::function<Values(std::size_t)>& values_of_run) {
        for (std::size_t index = 0; index < count; ++index) {
            execute(sql, values_of_run(index));
        }
    }

    // Waits until every statement so far has run.
    virtual void wait() = 0;

    virtual void begin(Access access) = 0;
    virtual void roll_back() noexcept = 0;

private:
    Warn warn_;
};

// A transaction, which rolls back unless it is committed. A read-only one gives its queries a single
// snapshot.
class Scope {
public:
    Scope(Database& database, Database::Access access) : database_(database) { database_.begin(access); }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

    void commit();

private:
    Database& database_;
    bool committed_ = false;
};

// Calls `read(key, ask(key))` for each key in order, but asks about many before it reads the first.
template <class Key, class Ask>
void read_each(const std::vector<Key>& keys, Ask ask, auto read) {
    constexpr std::size_t at_once = 200;
    for (std::size_t first = 0; first < keys.size(); first += at_once) {
        std::vector<std::invoke_result_t<Ask, const Key&>> answers;
        for (std::size_t index = first; index < std::min(first + at_once, keys.size()); ++index) {
            answers.push_back(ask(keys[index]));
        }
        for (std::size_t index = 0; index < answers.size(); ++index) {
            read(keys[first + index], std::move(answers[index]));
        }
    }
}

}  // namespace ttt::server::sql
