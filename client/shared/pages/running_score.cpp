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
    games += ended;
    ties += ended;
    for (const int seat : {0, 1}) {
        const int won = after.players[seat].score - before.players[seat].score;
        wins[after.players[seat].name] += won;
        ties -= won;
    }
}

}  // namespace ttt::client
