#pragma once

#include <unordered_map>
#include <vector>

#include "server/core/matches/presence.hpp"
#include "server/core/matches/seating.hpp"

namespace ttt::server {

// The local matches that each connected player has set aside. They aren't live, so they hold no seat.
class PausedMatches {
public:
    PausedMatches(Context& context, LiveMatches& matches, Seating& seating, Presence& presence);

    bool has_room_for(const Name& player) const { return of(player).size() < max_paused_matches; }
    // Sets a local match aside without telling its player.
    void set_aside(LiveMatch& live);
    MaybeError unpause(Caller caller, const std::optional<std::string>& id);
    // Analysing the very position that a player has set aside is help with that match.
    void note_analysis(const Name& player, const Game& game);

    void load(const Name& player, const std::vector<StoredMatch>& stored);
    void unload(const Name& player) { by_player_key_.erase(player.key); }

    // The player's paused match with that id, or else their latest. Null if there is none.
    const MatchSetup* find(const Name& player, const std::optional<std::string>& id = std::nullopt) const;
    bool empty() const { return by_player_key_.empty(); }

private:
    MaybeError pause(Caller caller, const request::Pause& pause);
    MaybeError list(Caller caller, const request::Paused& asked);

    const std::vector<Match>& of(const Name& player) const;

    Context& context_;
    LiveMatches& matches_;
    Seating& seating_;
    Presence& presence_;
    std::unordered_map<std::string, std::vector<Match>> by_player_key_;  // the latest last
};

}  // namespace ttt::server
