#include "server/core/matches/live_match.hpp"

#include <algorithm>

namespace ttt {

bool LiveMatch::is_computers_turn() const {
    return opponent() == Opponent::computer && match.in_round() && match.seat_to_move() == 1;
}

State LiveMatch::state(Instant now) const {
    const auto ms_until = [&](Instant end) -> std::optional<int> {
        if (end == never || match.outcome()) {
            return std::nullopt;
        }
        return std::max(whole_ms(end - now), 0);
    };
    State state = match.state();
    mark_connected(state, {seats[0].connection.has_value(), seats[1].connection.has_value()});
    (match.in_round() ? state.ms_left : state.next_round_ms) = ms_until(clock_ends_at);
    state.grace_ms_left = ms_until(grace_ends_at());
    return state;
}

void mark_connected(State& state, std::array<bool, 2> connected) {
    state.players[0].connected = connected[0];
    state.players[1].connected =
        state.opponent == Opponent::computer || connected[state.opponent == Opponent::guest ? 0 : 1];
}

}  // namespace ttt
