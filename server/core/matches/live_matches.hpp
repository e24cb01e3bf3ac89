#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/core/context.hpp"
#include "server/core/matches/live_match.hpp"
#include "server/core/matches/watchers.hpp"

namespace ttt::server {

// The matches in memory. Every change to one is published here: as one whole state to its players and
// watchers, and as events to the listeners.
class LiveMatches {
public:
    LiveMatches(Context& context, const Watchers& watchers) : context_(context), watchers_(watchers) {}

    void subscribe(MatchListener& listener) { listeners_.push_back(&listener); }

    LiveMatch* of(const Name& player) const;

    // The player's match, for a request that may name the one that it is meant for.
    Expected<LiveMatch*> meant_by(const Name& player, const std::optional<std::string>& id) const;

    LiveMatch* with_id(const std::string& id) const;
    LiveMatch* with_key(MatchKey key);
    std::vector<MatchEntry> listed(const request::Page& page) const;
    std::size_t size() const { return matches_.size(); }

    // The match's state, with any banned name hidden.
    State state_of(const LiveMatch& live) const;

    std::vector<Name> players() const;
    void rename(const Name& player, const Name& new_name);

    // For `Seating` alone, which checks that the players are free.
    LiveMatch& open(LiveMatch opening);

    void begin_turn(LiveMatch& live);
    void set_held(LiveMatch& live, bool is_held);

    // The last step of every change, since it closes a match that has ended.
    void publish(LiveMatch& live, ReplyTo reply_to = std::nullopt);

    // Takes the match out of memory, to sleep on disk.
    Match close(LiveMatch& live);

private:
    Delivery delivery_for(const LiveMatch& live, ReplyTo reply_to) const;

    Context& context_;
    const Watchers& watchers_;
    std::vector<MatchListener*> listeners_;
    std::unordered_map<MatchKey, LiveMatch> matches_;
    std::unordered_map<std::string, LiveMatch*> by_id_;
    std::unordered_map<std::string, LiveMatch*> by_player_key_;
    std::map<MatchKey, const LiveMatch*> listed_;  // oldest first
};

}  // namespace ttt::server
