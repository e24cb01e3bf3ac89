#pragma once

#include <deque>
#include <unordered_map>

#include "common/time.hpp"
#include "server/storage/postgres/uri.hpp"
#include "server/storage/sql/database.hpp"

struct pg_result;

namespace ttt::server::postgres {

// PostgreSQL refused a statement, for a reason that waiting won't mend.
struct Refused : std::runtime_error {
    Refused(const std::string& what, std::string_view state) : runtime_error(what), sql_state(state) {}

    std::string sql_state;
};

// A thin layer over libpq's pipeline mode: statements are sent without waiting for the ones before. It never
// reconnects. Once it has lost the database, everything throws `Unavailable`.
class Connection final : public sql::Database {
public:
    explicit Connection(Uri uri, Warn warn = [](const std::string&) {});

    const Uri& uri() const { return uri_; }
    const std::string& last_trouble() const { return last_trouble_; }  // the cause of what was last thrown

    bool is_lost() const { return !handle_; }

    Uri uri_of_host() const { return uri_.narrowed_to(handle()); }

    // `give_up_after` makes the connection lost once it has waited for `patience` while this process ran, or
    // when `loss` gives a cause.
    using Loss = std::function<std::optional<std::string>()>;
    void give_up_after(Duration patience, Loss loss = nullptr);

    bool is_remote() const override { return true; }
    std::unique_ptr<sql::Cursor> open(const char* sql, sql::Values values) override;
    void execute(const char* sql, sql::Values values) override;
    void execute_each(const char* sql, std::size_t count,
                      const std::function<sql::Values(std::size_t)>& values_of_run) override;
    void wait() override;
    void begin(Access access) override;
    void roll_back() noexcept override;

    // Runs any number of statements, in PostgreSQL's own SQL, and waits for them.
    void run_script(const std::string& sql);

private:
    class Cursor;
    using Result = std::unique_ptr<pg_result, void (*)(pg_result*)>;

    struct Awaited {
        std::shared_ptr<Result> place;  // null if nobody will read the result
        const char* prepares = nullptr;
    };

    void send(const char* sql, sql::Values values, std::shared_ptr<Result> place);
    void prepare(const char* sql, const std::string& translation);
    Result next_result(Duration& waited);
    pg_conn* handle() const;
    void require(bool has_worked);
    [[noreturn]] void lose(const std::string& cause);
    [[noreturn]] void throw_for(const pg_result* failure);

    Uri uri_;
    Handle handle_;  // null once it is lost
    std::string last_trouble_;
    bool has_skipped_replica_ = false;
    Duration patience_ = std::chrono::seconds(5);  // while connecting; after that, no limit unless one is set
    Loss loss_;
    std::unordered_map<const char*, std::string> statement_names_;
    std::int64_t statements_prepared_ = 0;
    std::deque<Awaited> awaited_;
};

}  // namespace ttt::server::postgres
