#include "server/storage/postgres/lease.hpp"

namespace ttt::postgres {
namespace {

using namespace std::chrono_literals;

constexpr Duration time_between_renewals = 500ms;

// Longer than a lock is waited for, so it is met only when one session alone has stopped answering.
constexpr Duration longest_wait = 60s;

// Each of a holder's sessions shares an advisory lock, named by the table and the epoch. When nobody has
// that, the holder has died or closed them all, and there is no need to wait for the lease to end.
constexpr const char* take = R"sql(
WITH taken AS (UPDATE lease SET epoch = epoch + 1, ends_at = clock_timestamp() + ? * interval '1 ms'
               WHERE ends_at < clock_timestamp() OR pg_try_advisory_xact_lock('lease'::regclass::int, epoch)
               RETURNING epoch)
SELECT epoch, pg_advisory_lock_shared('lease'::regclass::int, epoch) FROM taken
)sql";

constexpr const char* end_earlier_sessions = R"sql(
SELECT objid::bigint, pg_terminate_backend(pid) FROM pg_locks
WHERE locktype = 'advisory' AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
      AND classid = 'lease'::regclass AND objid::bigint < ? AND objsubid = 2 AND mode = 'ShareLock'
)sql";

}  // namespace

void Lease::prepare(Connection& connection) {
    connection.give_up_when([](Duration waited) {
        return waited < length - time_between_renewals ? std::nullopt
                                                       : std::optional<std::string>("it doesn't answer");
    });
}

std::unique_ptr<Lease> Lease::try_to_take(std::unique_ptr<Connection>& connection) {
    const Instant asked_at = SteadyClock::now();
    const auto epoch = connection->value<int>(take, length.count());
    return epoch ? std::make_unique<Lease>(std::move(connection), *epoch, asked_at) : nullptr;
}

Lease::Lease(std::unique_ptr<Connection> connection, int epoch, Instant asked_at)
    : connection_(std::move(connection)),
      epoch_(epoch),
      held_until_(asked_at + length),
      renewer_([this](const std::stop_token& stop) { keep(stop); }) {}

void Lease::enlist(Connection& connection) {
    connection.give_up_when([this](Duration waited) {
        return waited < longest_wait ? loss() : std::optional<std::string>("it doesn't answer");
    });
    connection.run("SELECT pg_advisory_lock_shared('lease'::regclass::int, ?)", epoch_);
    connection.wait();
}

// A frozen leader may hold the fence's lock. If its session can't be ended, PostgreSQL ends it when it has
// been idle in its transaction for a while.
bool Lease::raise_fence(Connection& connection) const {
    bool was_still_connected = true;
    try {
        was_still_connected =
            std::ranges::count(connection.query(end_earlier_sessions, epoch_).all<int>(), epoch_ - 1) > 0;
    } catch (const Refused& refusal) {
        connection.warn(std::string("the last leader's sessions stay open: ") + refusal.what());
    }
    if (!connection
             .query("UPDATE fence SET epoch = ?1 FROM lease WHERE lease.epoch = ?1 AND fence.epoch < ?1 "
                    "RETURNING 1",
                    epoch_)
             .next()) {
        throw Unavailable(connection.uri().failure_text("another server has taken over"));
    }
    return was_still_connected;
}

void Lease::confirm() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return loss_ || SteadyClock::now() < held_until_; });
    if (loss_) {
        throw Unavailable(connection_->uri().failure_text(*loss_));
    }
}

std::optional<std::string> Lease::loss() {
    const std::scoped_lock lock(mutex_);
    return loss_;
}

// A lease that has run out can be renewed too, as long as nobody else has taken it. Releasing moves on to an
// epoch that has no sessions.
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
            if (!connection_
                     ->query("UPDATE lease SET ends_at = clock_timestamp() + ? * interval '1 ms' WHERE epoch "
                             "= ? RETURNING 1",
                             length.count(), epoch_)
                     .next()) {
                cause = "another server has taken over";
                break;
            }
            const std::scoped_lock lock(mutex_);
            held_until_ = asked_at + length;
            changed_.notify_all();
        }
        connection_->run("UPDATE lease SET epoch = epoch + 1 WHERE epoch = ?", epoch_);
        connection_->wait();
    } catch (const std::exception&) {
        cause = connection_->last_trouble();
    }
    const std::scoped_lock lock(mutex_);
    loss_ = cause;
    changed_.notify_all();
}

}  // namespace ttt::postgres
