#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "server/storage/postgres/connection.hpp"

namespace ttt::server::postgres {

// The right to lead, for a few seconds by the database's clock, which a thread of its own keeps renewing.
//
// Each holder has an epoch, higher than the last. The lease only says when a standby may try: what keeps an
// old leader from committing is the fence, whose epoch every transaction checks.
class Lease {
public:
    static constexpr std::chrono::milliseconds length{3000};

    // Bounds the connection's waits, as the other functions need.
    static void prepare(Connection& connection);

    // Null while another server holds the lease. On success, the lease takes over the connection.
    static std::unique_ptr<Lease> try_to_take(std::unique_ptr<Connection>& connection);

    Lease(std::unique_ptr<Connection> connection, int epoch, Instant asked_at,
          std::chrono::seconds time_to_notice);

    int epoch() const { return epoch_; }
    std::chrono::seconds time_to_notice() const { return time_to_notice_; }

    // Marks the connection as this holder's, so that a successor can end it, and has it give up when the
    // lease is lost.
    void register_connection(Connection& connection);

    // Once the fence is raised, no earlier leader can commit.
    void raise_fence(Connection& connection) const;

    // Any thread may call `confirm`, `await_renewal` and `release`.

    // Throws `Unavailable` if the lease is lost. If a renewal is overdue, as after a freeze, it waits for
    // that.
    void confirm();

    // Like `confirm`, but always waits for the next renewal, which shows that the database is still there.
    void await_renewal();

    // Returns at once; the renewing thread gives the lease up soon after.
    void release() { renewer_.request_stop(); }

private:
    void keep(const std::stop_token& stop);
    std::optional<std::string> loss();

    std::unique_ptr<Connection> connection_;
    int epoch_;
    std::chrono::seconds time_to_notice_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    Instant held_until_;
    std::optional<std::string> loss_;  // why the lease was lost
    std::jthread renewer_;             // declared last, so that it stops first
};

}  // namespace ttt::server::postgres
