// Finds openings for five in a row on 15x15 from which the hard level does as well with either side.
// With a budget in nodes, the list is repeatable.

#include "common/game/openings.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <span>

#include "server/ai/computer.hpp"
#include "tests/bench/trial_arguments.hpp"

namespace ttt {
namespace {

constexpr Settings five_in_a_row{.size = 15, .win = 5};
constexpr int games_for_an_opening = 40;
constexpr double tolerance = 0.08;

// Three to five stones in a 6x6 square, which may be near an edge: in the open, the first player wins.
Opening random_opening(Random& random) {
    constexpr int side = 6;
    const auto below = [&](int bound) { return static_cast<int>(random.below(bound)); };
    const Position corner{below(five_in_a_row.size - side + 1), below(five_in_a_row.size - side + 1)};
    const int stones = 3 + below(3);
    Opening opening;
    while (std::ssize(opening) < stones) {
        const Position cell{corner.row + below(side), corner.col + below(side)};
        if (std::ranges::count(opening, cell) == 0) {
            opening.push_back(cell);
        }
    }
    return opening;
}

double first_players_points(const Opening& opening, int nodes_per_move, Random& random) {
    Game game = Game(five_in_a_row).after(opening).value_or(Game(five_in_a_row));
    while (!game.outcome()) {
        Budget budget(nodes_per_move);
        game.play(choose_move(game, Level::hard, random, budget));
    }
    const auto winner = game.outcome().value_or(called_off).winner;
    return winner ? static_cast<double>(winner == Symbol::x) : 0.5;
}

// It gives up early on one that is clearly lopsided.
bool is_balanced(const Opening& opening, int nodes_per_move, Random& random) {
    double lead = 0;
    for (int games = 1; games <= games_for_an_opening; ++games) {
        lead += first_players_points(opening, nodes_per_move, random) - 0.5;
        if (std::abs(lead) > 0.8 * std::sqrt(games)) {
            return false;
        }
    }
    return std::abs(lead) <= tolerance * games_for_an_opening;
}

void print_openings(int count, int nodes_per_move, int first_seed) {
    constexpr int max_tries_for_each = 1000;
    for (int tries = 0, found = 0; found < count && tries / max_tries_for_each < count; ++tries) {
        SeededRandom random(first_seed + tries);
        const Opening opening = random_opening(random);
        if (is_balanced(opening, nodes_per_move, random)) {
            for (const Position& cell : opening) {
                std::cout << static_cast<char>('a' + cell.col) << cell.row + 1
                          << (&cell == &opening.back() ? '\n' : ' ');
            }
            std::cout.flush();
            ++found;
        }
    }
}

}  // namespace
}  // namespace ttt

int main(int argc, char** argv) {
    const auto arguments = ttt::parse_trial_arguments(std::span(argv, argc));
    if (!arguments) {
        std::cerr << "usage: ttt-openings COUNT NODES_PER_MOVE FIRST_SEED\n";
        return 2;
    }
    ttt::print_openings(arguments->games, arguments->effort_per_move, arguments->first_seed);
    return 0;
}
