// Plays each of the computer's strengths against the one below it, in the deep games. The highest has a
// budget in nodes, so the scores are repeatable. The last two steps are slow, and so have a quarter as many
// games.

#include <cmath>
#include <iostream>
#include <span>

#include "server/ai/computer.hpp"
#include "tests/bench/trial_arguments.hpp"

namespace ttt {
namespace {

double points_of(int strength, const Settings& settings, int nodes_per_move, int seed) {
    SeededRandom random(seed);
    Game game(settings, seed % 2 == 0 ? Symbol::x : Symbol::o);
    while (!game.outcome()) {
        Budget budget(nodes_per_move);
        game.play(choose_move(game, Skill::of_strength(strength - (game.mover() == Symbol::x ? 0 : 1)),
                              random, budget));
    }
    const auto winner = game.outcome().value_or(called_off).winner;
    return winner ? static_cast<double>(winner == Symbol::x) : 0.5;
}

void climb(const char* title, const Settings& settings, const TrialArguments& trial) {
    std::cout << title << ':';
    for (int strength = 2; strength <= max_strength; ++strength) {
        const int games = strength >= max_strength - 1 ? (trial.games + 3) / 4 : trial.games;
        double points = 0;
        for (int game = 0; game < games; ++game) {
            points += points_of(strength, settings, trial.effort_per_move, trial.first_seed + game);
        }
        std::cout << ' ' << strength << " scores " << std::lround(100 * points / games) << '%' << std::flush;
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
    ttt::TrialArguments in_ultimate = *arguments;
    in_ultimate.effort_per_move = in_ultimate.effort_per_move / 2 * 5;  // its nodes are that much quicker
    ttt::climb("Ultimate", {.variant = ttt::Variant::ultimate, .size = 9, .early_tie = false}, in_ultimate);
    return 0;
}
