// ttt-check-puzzles: proves every verdict of the server's set again, and then those of puzzles that are made
// from mistakes in seeded games. It also says how many mistakes become puzzles.

#include <chrono>
#include <iostream>

#include "server/ai/computer.hpp"
#include "server/app/jobs/tasks.hpp"
#include "server/core/puzzles/puzzle_set.hpp"
#include "tests/support/proof_check.hpp"

namespace ttt::server {
namespace {

int faults_in(const Puzzle& puzzle) {
    const auto fault = fault_of(puzzle);
    if (fault) {
        std::cout << *fault << '\n';
    }
    return fault ? 1 : 0;
}

// Strength 2 plays strength 4, and the weaker one's mistakes are sought.
RoundToSearch seeded_round(Category category, Random& random) {
    Game game(puzzle_settings(category));
    while (!game.outcome()) {
        Budget budget(200'000);
        game.play(move_at_strength(game, game.mover() == Symbol::x ? 2 : 4, random, budget));
    }
    return {{},
            StoredMatch{{.settings = game.settings(), .players = {Name{"a", "a"}, Name{"b", "b"}}},
                        {{game.moves(), game.outcome()}}}};
}

int faults_in_own_puzzles(Category category, int games) {
    SeededRandom random(1);
    int faults = 0;
    int mistakes = 0;
    int games_with_one = 0;
    std::size_t puzzles = 0;
    std::chrono::duration<double> total{};
    std::chrono::duration<double> longest{};
    for (int game = 0; game < games; ++game) {
        const RoundToSearch round = seeded_round(category, random);
        Budget budget(nodes_for_mistakes);
        const Instant began = SteadyClock::now();
        const RoundSearched found = find_mistakes({"a", "a"}, round, budget).found.value();
        const std::chrono::duration<double> taken = SteadyClock::now() - began;
        total += taken;
        longest = std::max(longest, taken);
        mistakes += found.mistakes.value_or(0);
        puzzles += found.puzzles.size();
        games_with_one += found.puzzles.empty() ? 0 : 1;
        for (const OwnPuzzle& own : found.puzzles) {
            faults += faults_in(own.puzzle);
        }
    }
    std::cout << name_of(category.variant) << " on size " << category.size << ": " << mistakes
              << " mistakes, " << puzzles << " puzzles from " << games_with_one << " of " << games
              << " games, " << total.count() / games << " s a game and " << longest.count() << " s at most\n"
              << std::flush;
    return faults;
}

int check(std::size_t stride, int games) {
    int faults = 0;
    int checked = 0;
    for (std::size_t index = 0; index < puzzle_set().size(); index += stride, ++checked) {
        faults += faults_in(puzzle_set()[index].puzzle);
    }
    std::cout << checked << " puzzles of the set: " << faults << " faults\n" << std::flush;
    std::vector boards(boards_with_puzzles.begin(), boards_with_puzzles.end());
    boards.insert(boards.end(), {{Variant::classic, 5, 4}, {Variant::classic, 6, 4}, {Variant::exact, 9, 5}});
    for (const Category category : boards) {
        faults += faults_in_own_puzzles(category, games);
    }
    std::cout << faults << " faults in all\n";
    return faults == 0 ? 0 : 1;
}

}  // namespace
}  // namespace ttt::server

int main(int argc, char** argv) {
    const auto number = [&](int index) {
        return argc == 3 ? ttt::parse_integer(argv[index]).value_or(0) : 0;
    };
    if (std::min(number(1), number(2)) < 1) {
        std::cerr << "usage: ttt-check-puzzles EVERY_NTH_OF_THE_SET GAMES_ON_EACH_BOARD\n";
        return 2;
    }
    return ttt::server::check(number(1), number(2));
}
