#pragma once

#include <string>
#include <unordered_map>

#include "server/core/context.hpp"
#include "server/core/matches/seating.hpp"
#include "server/core/rate_limiter.hpp"
#include "server/core/sessions/sessions.hpp"

namespace ttt::server {

// Only offers that weren't accepted count, so that nobody can pester their last opponent.
inline constexpr Rate rematch_offer_rate{5, std::chrono::seconds(10)};

// Standing offers of a rematch, between connected players. A player makes one at most, and gets one at
// most. Each side is told when the other ends an offer.
class Rematches {
public:
    // Says why a player can't begin a match now, if they can't.
    using ValidateNewMatch = std::function<MaybeError(const Name&)>;

    Rematches(Context& context, const Sessions& sessions, const LiveMatches& matches, Seating& seating,
              ValidateNewMatch validate_new_match);

    bool has_offer_from(const Name& player) const { return by_sender_key_.contains(player.key); }
    bool empty() const { return by_sender_key_.empty() && sender_keys_.empty(); }

    void withdraw(const Name& from);
    void turn_down(const Name& to);

private:
    struct Party {
        Name name;
        ConnectionId connection{};
    };

    struct Offer {
        Party from;
        Party to;
    };

    MaybeError rematch(const Session& session, const request::Rematch& rematch);
    MaybeError offer(const Party& from, const Party& to, bool is_rated);
    // Removes the offer from `from` to `to`. False if there is none.
    bool take(const Name& from, const Name& to);
    Offer remove(const std::string& sender_key);

    Context& context_;
    const Sessions& sessions_;
    const LiveMatches& matches_;
    Seating& seating_;
    ValidateNewMatch validate_new_match_;
    RateLimiter offers_made_;
    std::unordered_map<std::string, Offer> by_sender_key_;
    std::unordered_map<std::string, std::string> sender_keys_;  // by the recipient's key
};

}  // namespace ttt::server
