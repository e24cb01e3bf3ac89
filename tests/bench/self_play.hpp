#pragma once

#include <cmath>

#include "server/ai/computer.hpp"
#include "tests/bench/trial_arguments.hpp"

namespace ttt {

// The score of one skill against another, with the first move alternating. A tie counts half.
inline long percent_of(Skill own, Skill opposing, const Settings& settings, const TrialArguments& trial) {
    double points = 0;
    for (int seed = trial.first_seed; seed < trial.first_seed + trial.games; ++seed) {
        SeededRandom random(seed);
        Game game(settings, seed % 2 == 0 ? Symbol::x : Symbol::o);
        while (!game.outcome()) {
            Budget budget(trial.effort_per_move);
            game.play(choose_move(game, game.mover() == Symbol::x ? own : opposing, random, budget));
        }
        const auto winner = game.outcome().value_or(called_off).winner;
        points += winner ? static_cast<double>(winner == Symbol::x) : 0.5;
    }
    return std::lround(100 * points / trial.games);
}

}  // namespace ttt
