#pragma once

#include <functional>
#include <map>

#include "server/core/deadlines.hpp"
#include "server/core/rate_limiter.hpp"
#include "server/core/sessions/sessions.hpp"

namespace ttt::server {

inline constexpr Rate wrong_password_rate{10, std::chrono::seconds(2)};
inline constexpr std::chrono::seconds longest_wait_for_a_try{6};  // within a client's patience

// Paces the tries at each name's password, from all addresses together.
//
// A name has two queues, so that strangers can't keep its owner waiting: one for the addresses from which it
// has signed in, and one for the rest. In each, the address that has tried least goes first, and then the
// newest try. A classmate may share the owner's address, so a try from a known one is made when its wait
// ends.
class PasswordQueue {
public:
    // `may_try` is false if the try has waited too long.
    using OnTurn = std::function<void(bool may_try)>;

    explicit PasswordQueue(const Clock& clock) : clock_(clock) {}

    // Calls `on_turn` now or later, unless the connection is forgotten first.
    void await_turn(const Session& session, const Name& player, OnTurn on_turn);
    void forget(ConnectionId connection);

    // For a player who has a password. If they signed in with the password, their try is refunded.
    void signed_in(const Session& session, const Name& player, bool by_password);

    bool empty() const { return waiters_.empty() && queues_.empty(); }
    Instant next_deadline() const { return std::min(turns_.next(), give_ups_.next()); }
    void expire(Instant up_to);

private:
    struct Waiter {
        std::string queue;
        std::string origin;     // the name and the address
        bool is_known = false;  // the name has signed in from that address
        std::uint64_t number = 0;
        OnTurn on_turn;
    };

    bool is_known(const Session& session, const Name& player) const;
    std::string queue_for(const Session& session, const Name& player) const;
    OnTurn remove(ConnectionId connection);

    const Clock& clock_;
    RateLimiter tries_{clock_, wrong_password_rate};  // by queue
    // `tries_by_origin_` and `known_origins_` only remember, and limit nothing.
    RateLimiter tries_by_origin_{clock_, {100, std::chrono::minutes(1)}};
    RateLimiter known_origins_{clock_, {1, std::chrono::days(60)}};
    std::uint64_t waiters_seen_ = 0;
    std::unordered_map<ConnectionId, Waiter> waiters_;
    std::unordered_map<std::string, std::set<ConnectionId>> queues_;
    Deadlines<std::string> turns_;
    Deadlines<ConnectionId> give_ups_;
};

}  // namespace ttt::server
