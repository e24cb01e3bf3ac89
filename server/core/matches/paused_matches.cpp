#include "server/core/matches/paused_matches.hpp"

#include <climits>

namespace ttt::server {

PausedMatches::PausedMatches(Context& context, LiveMatches& matches, Seating& seating, Presence& presence)
    : context_(context), matches_(matches), seating_(seating), presence_(presence) {
    context.router.on(this, &PausedMatches::pause);
    context.router.on(this, &PausedMatches::list);
}

MaybeError PausedMatches::pause(Caller caller, const request::Pause& pause) {
    const auto found = matches_.meant_by(caller.name, pause.match);
    if (!found) {
        return found.error();
    }
    LiveMatch& live = **found;
    if (!live.terms().is_local()) {
        return Error{ErrorCode::not_allowed,
                     "Only a match against the computer or at one keyboard can be set aside, and not in a "
                     "tournament."};
    }
    if (!has_room_for(caller.name)) {
        return Error{ErrorCode::not_allowed,
                     "You have set ten matches aside already, so finish or resign this one."};
    }
    context_.outbox.reply(caller.connection, Ok{});
    set_aside(live);
    return std::nullopt;
}

MaybeError PausedMatches::list(Caller caller, const request::Paused& /*asked*/) {
    Paused paused;
    for (const Match& match : of(caller.name)) {
        paused.matches.insert(paused.matches.begin(), match.entry());
        paused.matches.front().started_at = match.setup().started_at;
    }
    return context_.reply(caller.connection, std::move(paused));
}

void PausedMatches::set_aside(LiveMatch& live) {
    const Name player = live.setup().players[seat_one];
    assert(live.terms().is_local() && has_room_for(player));
    const std::vector<Match>& earlier = of(player);
    live.match.notes().is_paused = true;
    live.match.notes().pause_number =
        earlier.empty() ? 0 : std::min(earlier.back().notes().pause_number, INT_MAX - 1) + 1;
    by_player_key_[player.key].push_back(presence_.put_to_sleep(live));
}

MaybeError PausedMatches::unpause(Caller caller, const std::optional<std::string>& id) {
    assert(matches_.of(caller.name) == nullptr);
    const MatchSetup* wanted = find(caller.name, id);
    if (wanted == nullptr) {
        return Error{ErrorCode::no_match,
                     id ? "You haven't set that match aside." : "You have set no match aside."};
    }
    std::vector<Match>& paused = by_player_key_.at(caller.name.key);
    const auto found = std::ranges::find(paused, wanted, [](const Match& one) { return &one.setup(); });
    Match match = std::move(*found);
    paused.erase(found);
    match.notes().is_paused = false;
    context_.outbox.record(NotesChanged{match.setup().key, match.notes()});
    seating_.restore(std::move(match));
    presence_.arrived(caller, caller.connection);
    return std::nullopt;
}

void PausedMatches::note_analysis(const Name& player, const Game& game) {
    const auto found = by_player_key_.find(player.key);
    if (found == by_player_key_.end() || game.moves().empty()) {
        return;
    }
    for (Match& match : found->second) {
        const bool is_its_position = game.moves() == match.game().moves() &&
                                     game.settings().category() == match.setup().settings.category();
        if (is_its_position && !std::exchange(match.notes().is_assisted, true)) {
            context_.outbox.record(NotesChanged{match.setup().key, match.notes()});
        }
    }
}

void PausedMatches::load(const Name& player, const std::vector<StoredMatch>& stored) {
    if (!stored.empty()) {
        by_player_key_[player.key] = std::vector<Match>(stored.begin(), stored.end());
    }
}

const MatchSetup* PausedMatches::find(const Name& player, const std::optional<std::string>& id) const {
    const MatchSetup* latest = nullptr;
    for (const Match& match : of(player)) {
        latest = !id || match.setup().id == *id ? &match.setup() : latest;
    }
    return latest;
}

const std::vector<Match>& PausedMatches::of(const Name& player) const {
    static const std::vector<Match> none;
    const auto found = by_player_key_.find(player.key);
    return found == by_player_key_.end() ? none : found->second;
}

}  // namespace ttt::server
