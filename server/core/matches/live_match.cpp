#include "server/core/matches/live_match.hpp"

namespace ttt {

bool LiveMatch::is_computers_turn() const {
    return terms().player2 == PlayerKind::computer && match.in_round() && match.seat_to_move() == 1;
}

State LiveMatch::state(Instant now) const {
    State state = state_of(match, {seats[0].connection.has_value(), seats[1].connection.has_value()});
    if (!match.outcome()) {
        const Seat longest_away = first_to_forfeit();
        (match.in_round() ? state.ms_left : state.next_round_ms) = clock.ms_left(now);
        state.grace_ms_left = seats[longest_away].grace.ms_left(now);
        if (!state.grace_ms_left) {
            state.grace_ms_left = seats[other_seat(longest_away)].grace.ms_left(now);
        }
    }
    return state;
}

State state_of(const Match& match, std::array<bool, 2> connected) {
    const PlayerKind player2 = match.setup().terms.player2;
    State state = match.state();
    state.players[0].connected = connected[0];
    state.players[1].connected =
        player2 == PlayerKind::computer || connected[player2 == PlayerKind::guest ? 0 : 1];
    return state;
}

}  // namespace ttt
