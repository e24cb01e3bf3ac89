// Plays each of the computer's strengths against the one below it, in the deep games. The highest has a
// budget in nodes, so the scores are repeatable. The last two steps are slow, and so have a quarter as many
// games.

#include <iostream>
#include <span>

#include "tests/bench/self_play.hpp"

namespace ttt {
namespace {

void climb(const char* title, const Settings& settings, const TrialArguments& trial) {
    std::cout << title << ':';
    for (int strength = 2; strength <= max_strength; ++strength) {
        TrialArguments step = trial;
        step.games = strength >= max_strength - 1 ? (trial.games + 3) / 4 : trial.games;
        std::cout << ' ' << strength << " scores "
                  << percent_of(Skill::of_strength(strength), Skill::of_strength(strength - 1), settings,
                                step)
                  << '%' << std::flush;
    }
    std::cout << '\n';
}

}  // namespace
}  // namespace ttt

int main(int argc, char** argv) {
    const auto arguments = ttt::parse_trial_arguments(std::span(argv, argc));
    if (!arguments) {
        std::cerr << "usage: ttt-ladder GAMES NODES_PER_MOVE FIRST_SEED\n";
        return 2;
    }
    ttt::climb("15x15", {.size = 15, .win = 5}, *arguments);

    ttt::climb("Ultimate", {.variant = ttt::Variant::ultimate, .size = 9, .early_tie = false}, *arguments);
    return 0;
}
