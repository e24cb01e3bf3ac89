#include "client/dialogs/move_log.hpp"

#include <algorithm>
#include <utility>

namespace ttt {

const std::vector<Position>& MoveLog::follow(Session& session, const State& state) {
    std::size_t marks = 0;
    for (const std::string& row : state.board) {
        marks += row.size() - std::ranges::count(row, '*');
    }
    if (std::exchange(round_, {state.match, state.round}) != std::pair(state.match, state.round)) {
        moves_.clear();
    }
    if (state.last && marks == moves_.size() + 1) {
        moves_.push_back(*state.last);
    }
    if (marks > moves_.size() && session.offers(Feature::clock)) {
        const auto shown = session.ask_once<State>(request::Show{state.match, true});
        if (shown && shown->round == state.round && shown->moves) {
            moves_ = *shown->moves;
        }
    }
    const bool fits = marks > 0 && marks <= moves_.size() && moves_[marks - 1] == state.last;
    moves_.resize(fits ? marks : 0);
    return moves_;
}

}  // namespace ttt
