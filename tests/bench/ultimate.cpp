// The hard level as a CodinGame bot, so that an arena can match it against others at equal time.

#include <atomic>
#include <cmath>
#include <iostream>
#include <random>
#include <span>

#include "common/text.hpp"
#include "server/ai/computer.hpp"

namespace ttt {
namespace {

// Reads a turn, and plays the opponent's move. False at the end of the input, or if the game can't go on.
bool read_turn(Game& game) {
    Position last;
    int count = 0;
    std::cin >> last.row >> last.col >> count;
    for (Position legal; count > 0 && std::cin >> legal.row >> legal.col;) {
        --count;
    }
    if (!std::cin || (last.row >= 0 && game.validate(last))) {
        return false;
    }
    if (last.row >= 0) {
        game.play(last);
    }
    return !game.outcome();
}

// With each move it logs how many thousand nodes it searched in a second.
void play(Variant variant, std::chrono::milliseconds time_per_move) {
    SeededRandom random(std::random_device{}());
    Game game({.variant = variant, .size = 9, .early_tie = false});
    Budget warm_up(1);
    choose_move(game, Level::hard, random, warm_up);
    while (read_turn(game)) {
        const Instant began = SteadyClock::now();
        const std::atomic<Instant> stop_at = began + time_per_move;
        Budget budget(stop_at);
        const Position move = choose_move(game, Level::hard, random, budget);
        const std::chrono::duration<double, std::milli> taken = SteadyClock::now() - began;
        std::cerr << std::lround(static_cast<double>(budget.nodes()) / taken.count()) << " knps\n";
        std::cout << move.row << ' ' << move.col << '\n' << std::flush;
        game.play(move);
    }
}

}  // namespace
}  // namespace ttt

int main(int argc, char** argv) {
    const std::span words(argv, argc);
    const auto variant = argc == 3 ? ttt::enum_named<ttt::Variant>(words[1]) : std::nullopt;
    const int ms_per_move = argc == 3 ? ttt::parse_integer(words[2]).value_or(0) : 0;
    if (!variant || !ttt::traits_of(*variant).has_small_boards || ms_per_move < 1) {
        std::cerr << "usage: ttt-ultimate ultimate|majority MS_PER_MOVE\n";
        return 2;
    }
    ttt::play(*variant, std::chrono::milliseconds(ms_per_move));
    return 0;
}
