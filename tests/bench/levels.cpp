// Plays `easy` and `medium` against the lower strengths, to place them on the console's one scale.

#include <iostream>
#include <span>

#include "tests/bench/self_play.hpp"

namespace ttt {
namespace {

void place(const char* title, const Settings& settings, const TrialArguments& trial) {
    constexpr int highest_compared = 5;
    for (const Level level : {Level::easy, Level::medium}) {
        std::cout << title << ", " << name_of(level) << " scores:";
        for (int strength = 1; strength <= highest_compared; ++strength) {
            std::cout << ' ' << percent_of(level, Skill::of_strength(strength), settings, trial) << '%';
        }
        std::cout << '\n' << std::flush;
    }
}

}  // namespace
}  // namespace ttt

int main(int argc, char** argv) {
    const auto arguments = ttt::parse_trial_arguments(std::span(argv, argc));
    if (!arguments) {
        std::cerr << "usage: ttt-levels GAMES NODES_PER_MOVE FIRST_SEED\n";
        return 2;
    }
    ttt::place("3x3", {}, *arguments);
    ttt::place("4x4", {.size = 4, .win = 4}, *arguments);
    ttt::place("6x6", {.size = 6, .win = 4}, *arguments);
    ttt::place("15x15", {.size = 15, .win = 5}, *arguments);
    ttt::place("Ultimate", {.variant = ttt::Variant::ultimate, .size = 9, .early_tie = false}, *arguments);
    ttt::place("misere", {.variant = ttt::Variant::misere}, *arguments);
    ttt::place("vanishing", {.variant = ttt::Variant::vanishing, .early_tie = false}, *arguments);
    return 0;
}
