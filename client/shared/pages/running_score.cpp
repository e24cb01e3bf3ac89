#include "client/shared/pages/match_pages.hpp"

namespace ttt::client {
namespace {

int counted_rounds(const State& state) {
    const bool is_counted = state.result && state.result->outcome.reason != Reason::abort;
    return state.round - (is_counted ? 0 : 1);
}

}  // namespace

void RunningScore::count_between(const State& before, const State& after) {
    const int ended = counted_rounds(after) - counted_rounds(before);
    if (ended <= 0) {
        return;
    }
    const auto won = [&](int seat) {
        return std::int64_t{after.players[seat].score} - before.players[seat].score;
    };
    const std::int64_t tied = ended - won(0) - won(1);
    games += ended;
    ties += tied;
    for (const int seat : {0, 1}) {
        const SeatState& seated = after.players[seat];
        Player& player = players[seated.name];
        player = {seated.name, seated.symbol, player.wins + won(seat), player.losses + won(1 - seat),
                  player.ties + tied};
    }
}

}  // namespace ttt::client
