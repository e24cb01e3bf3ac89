#include "server/core/matches/computer_turns.hpp"

namespace ttt {

Refusal ComputerTurns::hint(Caller caller, const request::Hint& hint) {
    const LiveMatch* live = matches_.of(caller.name);
    if (live == nullptr) {
        return not_in_a_match();
    }
    if (live->terms().player2 != PlayerKind::computer) {
        return Error{ErrorCode::not_allowed, "There are hints only against the computer."};
    }
    if (!live->is_meant(hint.match)) {
        return meant_for_another_match();
    }
    if (!live->match.in_round() || live->is_computers_turn()) {
        return Error{ErrorCode::not_your_turn, "There are hints only on your turn."};
    }
    search(caller.connection, live->match, Level::hard);
    return std::nullopt;
}

void ComputerTurns::move_found(MatchKey match, int ply, Position cell) {
    // The match may have ended, gone to sleep, or had this move from an earlier search.
    LiveMatch* live = matches_.with_key(match);
    if (live != nullptr && live->match.ply() == ply && live->is_computers_turn()) {
        referee_.play(*live, cell);
    }
}

void ComputerTurns::turn_began(LiveMatch& live) {
    if (live.is_computers_turn()) {
        search(live.setup().key, live.match, live.setup().settings.level.value_or(default_level));
    }
}

void ComputerTurns::closed(const Match& match) {
    if (match.setup().terms.player2 == PlayerKind::computer) {
        context_.outbox.cancel_jobs_of(match.setup().key);
    }
}

void ComputerTurns::search(JobOwner owner, const Match& match, Level level) {
    const auto connection = sessions_.connection_of(match.setup().players[0]);
    context_.outbox.search({owner, match.ply(), match.game(), level, context_.random.next(),
                            connection ? sessions_.at(*connection).address : ""});
}

}  // namespace ttt
