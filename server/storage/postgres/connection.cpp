#include "server/storage/postgres/connection.hpp"

#include <array>
#include <utility>

#include <libpq-fe.h>
#include <poll.h>

#include "server/storage/postgres/schema.hpp"

namespace ttt::server::postgres {
namespace {

constexpr std::chrono::milliseconds time_between_looks{50};

// These settings override the host's defaults. A lock is waited for as long as in SQLite. Warnings must reach
// us, since only a warning tells that a commit has skipped the synchronous replica.
constexpr const char* settings = R"sql(
SET default_transaction_isolation = 'read committed';
SET client_min_messages = warning;
SET bytea_output = hex;
SET extra_float_digits = 3;
SET statement_timeout = 0;
SET idle_session_timeout = 0;
SET lock_timeout = '30s';
SET jit = off;
SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
)sql";

// The errors that waiting may mend, by the start of their SQLSTATE: a broken connection, a host that has
// become read-only, a deadlock, a full disk, a lock that wasn't given, a shutdown or a cancellation, and a
// lead that has been lost.
constexpr std::array passing_troubles{"08", "25006", "25P03", "40", "53", "55P03", "57", "TT001"};

std::string_view field_of(const PGresult* result, int field) {
    const char* text = PQresultErrorField(result, field);
    return text != nullptr ? text : "";
}

bool has_succeeded(const PGresult* result) {
    return PQresultStatus(result) == PGRES_COMMAND_OK || PQresultStatus(result) == PGRES_TUPLES_OK;
}

}  // namespace

class Connection::Cursor final : public sql::Cursor {
public:
    Cursor(Connection& connection, std::shared_ptr<Result> result)
        : connection_(connection), result_(std::move(result)) {}

    bool step() override {
        if (!*result_) {
            connection_.wait();
        }
        if (!*result_) {
            throw std::logic_error("a query was read after its transaction had failed");
        }
        return ++row_ < PQntuples(result_->get());
    }

    sql::Value column(int index) const override {
        const PGresult* result = result_->get();
        return PQgetisnull(result, row_, index) != 0
                   ? sql::Value()
                   : value_from(PQgetvalue(result, row_, index), PQftype(result, index));
    }

private:
    Connection& connection_;
    std::shared_ptr<Result> result_;
    int row_ = -1;
};

Connection::Connection(Uri uri, Warn warn)
    : Database(std::move(warn)), uri_(std::move(uri)), handle_(uri_.connect()) {
    // A commit whose wait for a synchronous replica is cancelled succeeds, with only a warning.
    const auto hear_notice = [](void* self, const PGresult* notice) {
        if (field_of(notice, PG_DIAG_SOURCE_FUNCTION) == "SyncRepWaitForLSN") {
            static_cast<Connection*>(self)->has_skipped_replica_ = true;
        }
    };
    PQsetNoticeReceiver(handle(), hear_notice, this);
    const char* encoding = PQparameterStatus(handle(), "server_encoding");
    if (PQserverVersion(handle()) < 14'00'00 || encoding == nullptr || std::string_view(encoding) != "UTF8") {
        throw std::runtime_error(
            uri_.failure_text("it must be on PostgreSQL 14 or later, with the encoding UTF8"));
    }
    require(PQsetnonblocking(handle(), 1) == 0 && PQenterPipelineMode(handle()) == 1);
    run_script(settings);
    patience_ = Duration::max();
}

void Connection::give_up_after(Duration patience, Loss loss) {
    patience_ = patience;
    loss_ = std::move(loss);
}

std::unique_ptr<sql::Cursor> Connection::open(const char* sql, sql::Values values) {
    const auto place = std::make_shared<Result>(nullptr, PQclear);
    send(sql, std::move(values), place);
    return std::make_unique<Cursor>(*this, place);
}

void Connection::execute(const char* sql, sql::Values values) {
    send(sql, std::move(values), nullptr);
}

// One statement costs PostgreSQL far less than many.
void Connection::execute_each(const char* sql, std::size_t count,
                              const std::function<sql::Values(std::size_t)>& values_of_run) {
    if (count == 0) {
        return;
    }
    std::vector<sql::Values> runs(count);
    for (std::size_t index = 0; index < count; ++index) {
        runs[index] = values_of_run(index);
    }
    if (!statement_names_.contains(sql)) {
        prepare(sql, translated_for_arrays(sql, runs.front()));
    }
    sql::Values arrays(runs.front().size());
    for (std::size_t index = 0; index < arrays.size(); ++index) {
        arrays[index] = array_of(runs, index);
    }
    execute(sql, std::move(arrays));
}

// After a failure PostgreSQL skips the rest, but still gives a result for each.
void Connection::wait() {
    if (awaited_.empty()) {
        return;
    }
    require(PQpipelineSync(handle()) == 1);
    Duration waited{};
    Result failure(nullptr, PQclear);
    for (; !awaited_.empty(); awaited_.pop_front()) {
        Result result = next_result(waited);
        const Awaited& awaited = awaited_.front();
        if (!has_succeeded(result.get())) {
            statement_names_.erase(awaited.prepares);
            if (const auto severity = field_of(result.get(), PG_DIAG_SEVERITY_NONLOCALIZED);
                PQresultStatus(result.get()) != PGRES_PIPELINE_ABORTED && severity != "ERROR") {
                lose(on_one_line(result ? PQresultErrorMessage(result.get()) : PQerrorMessage(handle())));
            }
            if (!failure) {
                failure = std::move(result);
            }
        } else if (awaited.place) {
            *awaited.place = std::move(result);
        }
        next_result(waited);  // the null that ends a statement's results
    }
    // Outside a transaction, this is when the commit happens.
    if (const Result end = next_result(waited); PQresultStatus(end.get()) != PGRES_PIPELINE_SYNC) {
        lose(on_one_line(PQerrorMessage(handle())));
    }
    if (has_skipped_replica_) {
        lose("a commit didn't reach the synchronous replica");
    }
    if (failure) {
        throw_for(failure.get());
    }
}

void Connection::begin(Access access) {
    run(access == Access::read_only ? "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" : "BEGIN");
}

// A failure that is still on its way would have the ROLLBACK skipped, so that is sent again.
void Connection::roll_back() noexcept {
    for (int tries = 0; tries < 2; ++tries) {
        try {
            run("ROLLBACK");
            wait();
            return;
        } catch (const std::exception&) {
            continue;
        }
    }
    handle_.reset();
}

void Connection::run_script(const std::string& sql) {
    wait();
    require(PQexitPipelineMode(handle()) == 1);
    require(PQsendQuery(handle(), sql.c_str()) == 1);
    Duration waited{};
    Result failure(nullptr, PQclear);
    while (Result result = next_result(waited)) {
        if (!failure && !has_succeeded(result.get())) {
            failure = std::move(result);
        }
    }
    require(PQenterPipelineMode(handle()) == 1);
    if (failure) {
        throw_for(failure.get());
    }
}

void Connection::send(const char* sql, sql::Values values, std::shared_ptr<Result> place) {
    if (!statement_names_.contains(sql)) {
        prepare(sql, translated(sql));
    }
    const std::string& name = statement_names_.at(sql);
    std::vector<std::string> parameters(values.size());
    std::vector<const char*> starts(values.size());
    std::vector<int> lengths(values.size());
    std::vector<int> are_binary(values.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (!std::holds_alternative<std::monostate>(values[index])) {
            are_binary[index] = std::holds_alternative<sql::Blob>(values[index]) ? 1 : 0;
            parameters[index] = parameter_of(std::move(values[index]));
            starts[index] = parameters[index].c_str();
            lengths[index] = static_cast<int>(parameters[index].size());
        }
    }
    require(PQsendQueryPrepared(handle(), name.c_str(), static_cast<int>(values.size()), starts.data(),
                                lengths.data(), are_binary.data(), 0) == 1);
    awaited_.push_back({std::move(place)});
}

void Connection::prepare(const char* sql, const std::string& translation) {
    const std::string name = std::to_string(++statements_prepared_);
    require(PQsendPrepare(handle(), name.c_str(), translation.c_str(), 0, nullptr) == 1);
    statement_names_[sql] = name;
    awaited_.push_back({.prepares = sql});
}

// Only a poll that timed out counts as waiting, and only for its timeout. So time in which this process was
// frozen doesn't count.
Connection::Result Connection::next_result(Duration& waited) {
    while (PQisBusy(handle()) != 0) {
        if (const auto cause = loss_ ? loss_() : std::nullopt; cause || waited >= patience_) {
            lose(cause.value_or("it doesn't answer"));
        }
        const int unsent = PQflush(handle());
        require(unsent >= 0);
        if (PQisBusy(handle()) == 0) {  // flushing may read too
            break;
        }
        pollfd socket{PQsocket(handle()), static_cast<short>(POLLIN | (unsent > 0 ? POLLOUT : 0)), 0};
        waited += ::poll(&socket, 1, time_between_looks.count()) == 0 ? time_between_looks : Duration::zero();
        require(PQconsumeInput(handle()) == 1);
    }
    return {PQgetResult(handle()), PQclear};
}

pg_conn* Connection::handle() const {
    if (!handle_) {
        throw Unavailable(uri_.failure_text(last_trouble_));
    }
    return handle_.get();
}

void Connection::require(bool has_worked) {
    if (!has_worked) {
        lose(on_one_line(PQerrorMessage(handle())));
    }
}

void Connection::lose(const std::string& cause) {
    last_trouble_ = cause;
    handle_.reset();
    throw Unavailable(uri_.failure_text(cause));
}

// Only the primary message is used, since the details may quote a row, and so a token's hash.
void Connection::throw_for(const pg_result* failure) {
    const std::string_view state = field_of(failure, PG_DIAG_SQLSTATE);
    const std::string cause = on_one_line(state.empty() ? PQresultErrorMessage(failure)
                                                        : field_of(failure, PG_DIAG_MESSAGE_PRIMARY));
    if (state.empty() ||
        std::ranges::any_of(passing_troubles, [&](const char* start) { return state.starts_with(start); })) {
        lose(cause);
    }
    last_trouble_ = cause;
    throw Refused(uri_.failure_text(cause), state);
}

}  // namespace ttt::server::postgres
