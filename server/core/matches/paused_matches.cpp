#include "server/core/matches/paused_matches.hpp"

namespace ttt::server {

PausedMatches::PausedMatches(Context& context, LiveMatches& matches, Seating& seating, Presence& presence)
    : context_(context), matches_(matches), seating_(seating), presence_(presence) {
    context.router.on(this, &PausedMatches::pause);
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
    if (by_player_key_.contains(caller.name.key)) {
        return Error{ErrorCode::not_allowed,
                     "You have set another match aside already, so finish or resign this one."};
    }
    context_.outbox.reply(caller.connection, Ok{});
    set_aside(live);
    return std::nullopt;
}

void PausedMatches::set_aside(LiveMatch& live) {
    const std::string player_key = live.setup().players[0].key;
    assert(live.terms().is_local() && !by_player_key_.contains(player_key));
    live.match.notes().is_paused = true;
    by_player_key_.emplace(player_key, presence_.put_to_sleep(live));
}

MaybeError PausedMatches::unpause(Caller caller) {
    assert(matches_.of(caller.name) == nullptr);
    auto paused = by_player_key_.extract(caller.name.key);
    if (!paused) {
        return Error{ErrorCode::no_match, "You have set no match aside."};
    }
    Match& match = paused.mapped();
    match.notes().is_paused = false;
    context_.outbox.record(NotesChanged{match.setup().key, match.notes()});
    seating_.restore(std::move(match));
    presence_.arrived(caller, caller.connection);
    return std::nullopt;
}

void PausedMatches::note_analysis(const Name& player, const Game& game) {
    const auto found = by_player_key_.find(player.key);
    if (found == by_player_key_.end()) {
        return;
    }
    Match& match = found->second;
    const bool is_its_position = !game.moves().empty() && game.moves() == match.game().moves() &&
                                 game.settings().category() == match.setup().settings.category();
    if (is_its_position && !std::exchange(match.notes().is_assisted, true)) {
        context_.outbox.record(NotesChanged{match.setup().key, match.notes()});
    }
}

const MatchSetup* PausedMatches::of(const Name& player) const {
    const auto found = by_player_key_.find(player.key);
    return found == by_player_key_.end() ? nullptr : &found->second.setup();
}

}  // namespace ttt::server
