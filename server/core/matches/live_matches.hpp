#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/core/context.hpp"
#include "server/core/matches/match_listener.hpp"
#include "server/core/matches/watchers.hpp"

namespace ttt {

// The matches in memory. Every change to one is published here: as one whole state to its players and
// watchers, and as events to the listeners.
class LiveMatches {
public:
    LiveMatches(Context& context, const Watchers& watchers) : context_(context), watchers_(watchers) {}

    void subscribe(MatchListener& listener) { listeners_.push_back(&listener); }

    LiveMatch* of(const Name& player) const;
    LiveMatch* with_id(const std::string& id) const;
    LiveMatch* with_key(MatchKey key);
    std::vector<MatchEntry> listed(const request::Page& page) const;
    std::size_t size() const { return matches_.size(); }

    // For `Seating` alone, which checks that the players are free.
    LiveMatch& open(Match match, std::array<std::optional<ConnectionId>, 2> connections);

    void begin_turn(LiveMatch& live);

    // The last step of every change, since it closes a match that has ended.
    void publish(LiveMatch& live, ReplyTo reply_to = std::nullopt);

    void put_to_sleep(LiveMatch& live) { close(live); }

    // Addressed to the match's players and watchers, but for one connection.
    Delivery delivery_for(const LiveMatch& live, Message message, ReplyTo except) const;

private:
    Match close(LiveMatch& live);

    Context& context_;
    const Watchers& watchers_;
    std::vector<MatchListener*> listeners_;
    std::unordered_map<MatchKey, LiveMatch> matches_;
    std::unordered_map<std::string, LiveMatch*> by_id_;
    std::unordered_map<std::string, LiveMatch*> by_player_key_;
    std::map<MatchKey, const LiveMatch*> listed_;  // oldest first
};

inline Error meant_for_another_match() {
    return {ErrorCode::stale, "That was meant for another match."};
}

inline Error not_in_a_match() {
    return {ErrorCode::no_match, "You aren't in a match."};
}

}  // namespace ttt
