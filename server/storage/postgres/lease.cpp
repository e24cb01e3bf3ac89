#include "server/storage/postgres/lease.hpp"

namespace ttt::server::postgres {
namespace {

using namespace std::chrono_literals;

constexpr Duration time_between_renewals = 500ms;

// This is longer than the lock timeout, so it is reached only when one session alone has stopped answering.
constexpr Duration longest_wait = 60s;

// A client pings after 5 quiet seconds, waits 10 for the answer, and then tries again every 3.
constexpr std::chrono::seconds time_to_notice_silence = 20s;

// Each of a holder's sessions shares an advisory lock, named by the table and the epoch. When nobody has
// that, the holder has died or closed them all, and there is no need to wait for the lease to end. Its
// clients then know at once, unless it was a restart of the database that closed them.
constexpr const char* take = R"sql(
WITH taken AS (
    UPDATE lease SET epoch = epoch + 1, ends_at = clock_timestamp() + ? * interval '1 ms',
                     database_started_at = pg_postmaster_start_time(),
                     unnoticed_until = CASE WHEN ends_at < clock_timestamp() OR database_started_at != pg_postmaster_start_time()
                                            THEN now() + ? * interval '1 s' ELSE unnoticed_until END
    WHERE ends_at < clock_timestamp() OR pg_try_advisory_xact_lock('lease'::regclass::int, epoch)
    RETURNING epoch, unnoticed_until)
SELECT epoch, extract(epoch FROM unnoticed_until - now())::bigint, pg_advisory_lock_shared('lease'::regclass::int, epoch)
FROM taken
)sql";

constexpr const char* renew =
    "UPDATE lease SET ends_at = clock_timestamp() + ? * interval '1 ms' WHERE epoch = ? RETURNING 1";

// Giving up moves the lease on to an epoch that has no sessions, so that a standby can take it at once.
constexpr const char* give_up =
    "UPDATE lease SET epoch = epoch + 1, ends_at = 'infinity', database_started_at = NULL WHERE epoch = ?";

constexpr const char* move_fence =
    "UPDATE fence SET epoch = ?1 FROM lease WHERE lease.epoch = ?1 AND fence.epoch < ?1 RETURNING 1";

constexpr const char* end_earlier_sessions = R"sql(
SELECT pg_terminate_backend(pid) FROM pg_locks
WHERE locktype = 'advisory' AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
      AND classid = 'lease'::regclass AND objid::bigint < ? AND objsubid = 2 AND mode = 'ShareLock'
)sql";

}  // namespace

// PostgreSQL gives up on a lock first, so that no abandoned session stays waiting for one.
void Lease::prepare(Connection& connection) {
    connection.give_up_after(length - time_between_renewals);
    connection.run_script("SET lock_timeout = '2s'");
}

std::unique_ptr<Lease> Lease::try_to_take(std::unique_ptr<Connection>& connection) {
    const Instant asked_at = SteadyClock::now();
    int epoch = 0;
    int seconds = 0;
    if (!connection->query(take, length.count(), time_to_notice_silence.count()).next(epoch, seconds)) {
        return nullptr;
    }
    return std::make_unique<Lease>(
        std::move(connection), epoch, asked_at,
        std::clamp<std::chrono::seconds>(1s * seconds, 0s, time_to_notice_silence));
}

Lease::Lease(std::unique_ptr<Connection> connection, int epoch, Instant asked_at,
             std::chrono::seconds time_to_notice)
    : connection_(std::move(connection)),
      epoch_(epoch),
      time_to_notice_(time_to_notice),
      held_until_(asked_at + length),
      renewer_([this](const std::stop_token& stop) { keep(stop); }) {}

void Lease::register_connection(Connection& connection) {
    connection.give_up_after(longest_wait, [this] { return loss(); });
    connection.run("SELECT pg_advisory_lock_shared('lease'::regclass::int, ?)", epoch_);
    connection.wait();
}

// A frozen leader may hold the fence's lock. If its session can't be ended, PostgreSQL ends it when it has
// been idle in its transaction for a while.
void Lease::raise_fence(Connection& connection) const {
    try {
        connection.run(end_earlier_sessions, epoch_);
        connection.wait();
    } catch (const Refused& error) {
        connection.warn(std::string("the last leader's sessions stay open: ") + error.what());
    }
    if (!connection.query(move_fence, epoch_).next()) {
        throw Unavailable(connection.uri().failure_text("another server has taken over"));
    }
}

void Lease::confirm() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return loss_ || SteadyClock::now() < held_until_; });
    if (loss_) {
        throw Unavailable(connection_->uri().failure_text(*loss_));
    }
}

void Lease::await_renewal() {
    {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this, now = SteadyClock::now()] { return loss_ || held_until_ - length > now; });
    }
    confirm();
}

std::optional<std::string> Lease::loss() {
    const std::scoped_lock lock(mutex_);
    return loss_;
}

// A lease that has run out can be renewed too, as long as nobody else has taken it.
void Lease::keep(const std::stop_token& stop) {
    const auto is_time_to_renew = [&] {
        std::unique_lock lock(mutex_);
        changed_.wait_until(lock, stop, held_until_ - length + time_between_renewals, [] { return false; });
        return !stop.stop_requested();
    };
    std::string cause = "the lead has been handed over";
    try {
        while (is_time_to_renew()) {
            const Instant asked_at = SteadyClock::now();
            if (!connection_->query(renew, length.count(), epoch_).next()) {
                cause = "another server has taken over";
                break;
            }
            const std::scoped_lock lock(mutex_);
            held_until_ = asked_at + length;
            changed_.notify_all();
        }
        connection_->run(give_up, epoch_);
        connection_->wait();
    } catch (const std::exception&) {
        cause = connection_->last_trouble();
    }
    const std::scoped_lock lock(mutex_);
    loss_ = cause;
    changed_.notify_all();
}

}  // namespace ttt::server::postgres
