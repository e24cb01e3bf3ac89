#include "server/core/matches/live_match.hpp"

#include <algorithm>

namespace ttt {

bool LiveMatch::is_computers_turn() const {
    return terms().player2 == PlayerKind::computer && match.in_round() && match.seat_to_move() == 1;
}

State LiveMatch::state(Instant now) const {
    const auto ms_until = [&](Instant end) -> std::optional<int> {
        if (end == never || match.outcome()) {
            return std::nullopt;
        }
        return std::max(whole_ms(end - now), 0);
    };
    State state = state_of(match, {seats[0].connection.has_value(), seats[1].connection.has_value()});
    (match.in_round() ? state.ms_left : state.next_round_ms) = ms_until(clock_ends_at);
    state.grace_ms_left = ms_until(grace_ends_at());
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
