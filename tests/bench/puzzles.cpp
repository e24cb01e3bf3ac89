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

struct Checked {
    int puzzles = 0;
    int verdicts = 0;
    int left_to_searches = 0;
    int faults = 0;

    void add(const Puzzle& puzzle) {
        const PuzzleCheck check = check_puzzle(puzzle);
        ++puzzles;
        verdicts += check.verdicts;
        left_to_searches += check.left_to_searches;
        if (check.fault) {
            std::cout << *check.fault << '\n';
            ++faults;
        }
    }

    void print() const {
        std::cout << puzzles << " puzzles, " << verdicts << " verdicts, " << left_to_searches
                  << " left to searches, " << faults << " faults\n"
                  << std::flush;
    }
};

void print_board(Category category) {
    std::cout << name_of(category.variant) << " on size " << category.size << ": ";
}

int faults_in_set(Category category, std::size_t stride) {
    Checked checked;
    for (std::size_t index = 0; index < puzzle_set().size(); index += stride) {
        if (const Puzzle& puzzle = puzzle_set()[index].puzzle; puzzle.category == category) {
            checked.add(puzzle);
        }
    }
    print_board(category);
    checked.print();
    return checked.faults;
}

// Strength 2 plays strength 3, and the weaker one's mistakes are sought.
RoundToSearch seeded_round(Category category, Random& random) {
    Game game(puzzle_settings(category));
    while (!game.outcome()) {
        Budget budget(200'000);
        game.play(move_at_strength(game, game.mover() == Symbol::x ? 2 : 3, random, budget));
    }
    return {{},
            StoredMatch{{.settings = game.settings(), .players = {Name{"a", "a"}, Name{"b", "b"}}},
                        {{game.moves(), game.outcome()}}}};
}

int faults_in_own_puzzles(Category category, int games) {
    SeededRandom random(1);
    Checked checked;
    int mistakes = 0;
    int games_with_one = 0;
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
        games_with_one += found.puzzles.empty() ? 0 : 1;
        for (const OwnPuzzle& own : found.puzzles) {
            checked.add(own.puzzle);
        }
    }
    print_board(category);
    std::cout << total.count() / games << " s a game and " << longest.count() << " s at most, " << mistakes
              << " mistakes, " << games_with_one << " games with a puzzle, ";
    checked.print();
    return checked.faults;
}

int check(std::size_t stride, int games) {
    int faults = 0;
    for (const Category category : boards_with_puzzles) {
        faults += faults_in_set(category, stride);
    }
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
