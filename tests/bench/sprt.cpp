// Measures how often the test of two bots errs, on made-up results of known strength.

#include <algorithm>
#include <span>
#include <vector>

#include <fmt/core.h>

#include "tests/bench/trial_arguments.hpp"
#include "tests/support/made_up_duel.hpp"

namespace ttt::client {
namespace {

void measure(const MadeUpDuel& duel, const TrialArguments& trial) {
    SeededRandom random(trial.first_seed);
    const double percent = 100.0 / trial.games;
    std::array<double, 4> verdicts{};
    double covered = 0;
    std::vector<int> games;
    for (int run = 0; run < trial.games; ++run) {
        const SequentialTest test = duel.play(trial.effort_per_move, random);
        verdicts.at(static_cast<std::size_t>(test.verdict())) += percent;
        covered += std::abs(test.estimate().elo - duel.lead) <= test.estimate().margin ? percent : 0;
        games.push_back(test.games());
    }
    std::ranges::sort(games);
    fmt::print(
        "lead {:3}, ties {:.1f}, bias {:.1f}: {:5.1f}% stronger, {:4.1f}% weaker, {:5.1f}% equal, {:4.1f}% "
        "open; "
        "the margin held {:5.1f}%; median {} games\n",
        duel.lead, duel.tie_share, duel.opening_bias, verdicts[1], verdicts[2], verdicts[3], verdicts[0],
        covered, games[games.size() / 2]);
}

}  // namespace
}  // namespace ttt::client

int main(int argc, char** argv) {
    const auto arguments = ttt::parse_trial_arguments(std::span(argv, argc));
    if (!arguments) {
        fmt::print(stderr, "usage: ttt-sprt RUNS MOST_GAMES SEED\n");
        return 2;
    }
    for (const double lead : {0, 20, 50, 140, 400}) {
        ttt::client::measure({lead, 0, 0}, *arguments);
        ttt::client::measure({lead, 0.5, 0.5}, *arguments);
    }
    return 0;
}
