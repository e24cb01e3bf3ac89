#pragma once

#include <string>
#include <unordered_map>

#include "server/core/matches/presence.hpp"
#include "server/core/matches/seating.hpp"

namespace ttt::server {

// The local match that each connected player has set aside, if any. It isn't live, so it holds no seat.
class PausedMatches {
public:
    PausedMatches(Context& context, LiveMatches& matches, Seating& seating, Presence& presence);

    // The match must be local, and its player must have no other paused match. The player isn't told.
    void set_aside(LiveMatch& live);

    MaybeError unpause(Caller caller);

    // Analysing the very position of one's paused match counts as help with that match.
    void note_analysis(const Name& player, const Game& game);

    void load(const Name& player, const StoredMatch& stored) {
        by_player_key_.insert_or_assign(player.key, Match(stored));
    }
    void unload(const Name& player) { by_player_key_.erase(player.key); }

    // The player's paused match. Null if they have none.
    const MatchSetup* of(const Name& player) const;
    bool empty() const { return by_player_key_.empty(); }

private:
    MaybeError pause(Caller caller, const request::Pause& pause);
    Context& context_;
    LiveMatches& matches_;
    Seating& seating_;
    Presence& presence_;
    std::unordered_map<std::string, Match> by_player_key_;
};

}  // namespace ttt::server
