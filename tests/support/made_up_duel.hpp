#pragma once

#include <algorithm>
#include <cmath>

#include "client/bots/results/sprt.hpp"
#include "common/random.hpp"

namespace ttt::client {

// Two bots of known strength.
struct MadeUpDuel {
    double lead = 0;          // the first bot's, in Elo
    double tie_share = 0;     // of what could be ties
    double opening_bias = 0;  // the share of what the weaker side could score that an opening takes from it

    // Asks the test after every pair, which is more often than the arena does.
    SequentialTest play(int most_games, Random& random) const {
        const double score = 1 / (1 + std::pow(10, -lead / 400));
        const double bias = opening_bias * std::min(score, 1 - score);
        SequentialTest test;
        while (test.games() < most_games && test.verdict() == SequentialTest::Verdict::open) {
            test.add_pair(half_points(score + bias, random) + half_points(score - bias, random));
        }
        return test;
    }

private:
    int half_points(double score, Random& random) const {
        constexpr int steps = 1'000'000;
        const double luck = static_cast<double>(random.below(steps)) / steps;
        const double half_of_ties = tie_share * std::min(score, 1 - score);
        return (luck < score - half_of_ties ? 1 : 0) + (luck < score + half_of_ties ? 1 : 0);
    }
};

}  // namespace ttt::client
