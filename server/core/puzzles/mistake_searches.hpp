#pragma once

#include <optional>
#include <unordered_map>

#include "server/core/deadlines.hpp"
#include "server/core/matches/live_match.hpp"
#include "server/core/sessions/sessions.hpp"

namespace ttt::server {

// Has the rounds of connected players searched for mistakes, one round at a time for each. Storage knows
// which rounds are left, so a search that is cut off by a restart or by leaving is made later.
class MistakeSearches final : public MatchListener {
public:
    // Searches that nobody has asked for take turns and rest in between, since bots never ask.
    static constexpr std::chrono::seconds least_rest{1};
    static constexpr std::chrono::seconds longest_rest{10};
    static constexpr int rest_per_work = 3;

    MistakeSearches(Context& context, const Sessions& sessions) : context_(context), sessions_(sessions) {}

    // Whether the player is known to have no round left to search.
    bool is_complete(ConnectionId player) const { return state_of(player).is_complete; }
    // Whether they have ended a match on this connection, and no search has seen it yet.
    bool has_new_match(ConnectionId player) const { return state_of(player).has_new_match; }

    // Searches the player's next round now, unless none is left or a search of theirs is under way.
    void start(ConnectionId player, bool is_awaited = false);
    void searched(ConnectionId player, MistakeJobResult result);

    // Starts the next search that nobody has asked for, if it is time to.
    void proceed();
    Instant next_deadline() const { return unasked_ || queue_.size() == 0 ? never : rest_until_; }

    void ended(const Match& match) override;
    void forget(ConnectionId player);
    bool empty() const { return players_.empty(); }

private:
    struct PlayerState {
        bool is_complete = false;
        bool has_new_match = false;
        bool is_running = false;
        bool is_run_outdated = false;  // a match has ended since the search began
    };

    struct UnaskedSearch {
        ConnectionId player;
        Instant began;
    };

    PlayerState state_of(ConnectionId player) const;
    void rest_after(ConnectionId player);

    Context& context_;
    const Sessions& sessions_;
    std::unordered_map<ConnectionId, PlayerState> players_;
    Deadlines<ConnectionId> queue_;  // by when each began to wait
    std::optional<UnaskedSearch> unasked_;
    Instant rest_until_;
};

}  // namespace ttt::server
