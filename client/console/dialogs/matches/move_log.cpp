#include "client/console/dialogs/matches/move_log.hpp"

#include <utility>

#include "client/shared/pages/match_pages.hpp"

namespace ttt::client {

MatchScreen MoveLog::with_moves(ClientSession& session, MatchScreen screen) {
    follow(session, screen.state);
    if (moves_) {
        screen.moves = numbered_moves(*moves_, screen.cell_names());
    }
    return screen;
}

std::optional<Game> MoveLog::game(const Settings& settings, Symbol mover) const {
    return moves_ && !validate(settings.category())
               ? Game(settings, moves_->size() % 2 == 0 ? mover : other(mover)).after(*moves_)
               : std::nullopt;
}

void MoveLog::follow(ClientSession& session, const State& state) {
    const std::int64_t gained = std::int64_t{state.ply} - std::exchange(ply_, state.ply);
    const bool follows_on =
        std::exchange(round_, {state.match, state.round}) == std::pair(state.match, state.round);
    if (!state.last) {
        moves_ = std::vector<Position>();
        return;
    }
    if (follows_on && moves_ && gained == 1) {
        moves_->push_back(*state.last);
    } else if (follows_on && moves_ && gained <= 0) {
        take_back(-gained);
    } else {
        const auto shown = session.ask_once(request::Show{state.match, true});
        moves_ = shown && shown->round == state.round ? shown->moves : std::nullopt;
        take_back(shown ? std::int64_t{shown->ply} - state.ply : 0);
    }
    if (moves_ && (moves_->empty() || moves_->back() != state.last)) {
        moves_.reset();
    }
}

void MoveLog::take_back(std::int64_t plies) {
    if (moves_) {
        moves_->resize(moves_->size() - std::clamp<std::int64_t>(plies, 0, std::ssize(*moves_)));
    }
}

}  // namespace ttt::client
