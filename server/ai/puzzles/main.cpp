// ttt-puzzles: makes the set of puzzles that every server has, from the computer's own games.

#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <set>

#include "common/game/rules.hpp"
#include "common/text.hpp"
#include "server/ai/computer.hpp"
#include "server/ai/puzzles/proofs.hpp"

namespace ttt {
namespace {

constexpr std::int64_t nodes_for_a_look = 200'000;
constexpr std::int64_t nodes_for_a_puzzle = 4'000'000;

// Players who err now and then leave more to find than the best would.
Game self_play(Category category, Random& random) {
    const std::array strengths{1 + random.below(5), 1 + random.below(5)};
    Game game(puzzle_settings(category));
    while (!game.outcome()) {
        Budget budget(nodes_for_a_look);
        const std::vector<Position> moves = game.legal_moves();
        const bool varies_opening = game.moves().size() < 2 && category.win == Board::min_win;
        const auto strength = static_cast<int>(strengths.at(game.moves().size() % 2));
        game.play(varies_opening ? moves[random.below(moves.size())]
                                 : move_at_strength(game, strength, random, budget));
    }
    return game;
}

// The same for a position's rotations and reflections.
std::vector<std::string> least_image_of(const Board& board) {
    std::vector<std::string> rows = board.rows();
    std::vector<std::string> least = rows;
    for (int step = 1; step < 8; ++step) {
        const std::vector<std::string> before = rows;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            for (std::size_t col = 0; col < rows.size(); ++col) {
                rows[row][col] = step % 2 == 0 ? before[col][row] : before[row][rows.size() - 1 - col];
            }
        }
        least = std::min(least, rows);
    }
    return least;
}

struct Candidate {
    Puzzle puzzle;
    int failures = 0;  // of the strengths below the highest, in several tries each
    std::size_t length = 0;
};

// In five in a row, to block a four is no attack to find, whatever follows from it.
bool must_block_a_four(const Game& game) {
    return game.settings().is_five_in_a_row() && winning_moves(game).empty() &&
           !check_winning_play(game.board()).empty();
}

// Nothing if a guess would do as often as not.
std::optional<Candidate> candidate_at(const Game& game, Random& random) {
    constexpr int tries = 6;
    Budget look(nodes_for_a_look);
    Budget budget(nodes_for_a_puzzle);
    const bool is_promising = !must_block_a_four(game) && analyse(game, look).outcome > Prospect::loss;
    const auto puzzle = is_promising ? puzzle_at(game, budget) : std::nullopt;
    if (!puzzle) {
        return std::nullopt;
    }
    std::set<Position> right;
    Candidate candidate{*puzzle, 0, SIZE_MAX};
    for (const std::vector<Position>& line : puzzle->solution) {
        right.insert(line.front());
        candidate.length = std::min(candidate.length, line.size());
    }
    if (2 * right.size() > game.legal_moves().size() || game.legal_moves().size() < 3) {
        return std::nullopt;
    }
    for (int attempt = 0; attempt < tries * (max_strength - 1); ++attempt) {
        Budget effort(nodes_for_a_look);
        candidate.failures +=
            right.contains(move_at_strength(game, 1 + (attempt / tries), random, effort)) ? 0 : 1;
    }
    return candidate;
}

// The easiest first. Only so many are equally hard, or nearly all would be wins in one.
std::vector<Candidate> candidates_on(Category category, std::size_t count, Random& random) {
    constexpr std::size_t plies_from_the_end = 24;
    const std::size_t most_alike = 1 + (count / max_puzzle_level);
    std::vector<Candidate> found;
    std::set<std::vector<std::string>> seen;
    std::map<int, std::size_t> by_failures;
    for (std::size_t games = 0; found.size() < count && games < 1000 * count; ++games) {
        const Game played = self_play(category, random);
        const std::size_t length = played.moves().size();
        for (std::size_t made = length - std::min(length - 1, plies_from_the_end); made < length; ++made) {
            const Game game = played.rewound_to(made);
            const auto candidate =
                seen.insert(least_image_of(game.board())).second ? candidate_at(game, random) : std::nullopt;
            if (candidate && ++by_failures[candidate->failures] <= most_alike) {
                found.push_back(*candidate);
                break;
            }
        }
    }
    std::ranges::stable_sort(found, {},
                             [](const Candidate& one) { return std::pair(one.failures, one.length); });
    return found;
}

std::string letters_of(const std::vector<Position>& moves) {
    std::string text;
    for (const Position cell : moves) {
        text += {static_cast<char>('a' + cell.row), static_cast<char>('a' + cell.col)};
    }
    return text;
}

// `puzzle_set.cpp` reads these lines.
bool write_set(std::size_t count, std::uint64_t seed, const char* path) {
    std::ofstream file(path);
    file << "// Written by ttt-puzzles; docs/computer.md has the command.\n";
    for (const Category category : boards_with_puzzles) {
        SeededRandom random(seed);
        const std::vector<Candidate> found = candidates_on(category, count, random);
        for (std::size_t index = 0; index < found.size(); ++index) {
            const Puzzle& puzzle = found[index].puzzle;
            file << '"' << name_of(category.variant) << ' ' << category.size << ' ' << category.win << ' '
                 << 1 + (index * max_puzzle_level / found.size()) << ' ' << name_of(puzzle.goal) << ' '
                 << letters_of(puzzle.moves);
            for (const std::vector<Position>& line : puzzle.solution) {
                file << ' ' << letters_of(line);
            }
            file << "\",\n";
        }
        std::cout << name_of(category.variant) << " on size " << category.size << ": " << found.size()
                  << " puzzles\n"
                  << std::flush;
    }
    return file.flush().good();
}

}  // namespace
}  // namespace ttt

int main(int argc, char** argv) {
    const auto number = [&](int index) {
        return argc == 4 ? ttt::parse_integer(argv[index]).value_or(0) : 0;
    };
    if (std::min(number(1), number(2)) < 1) {
        std::cerr << "usage: ttt-puzzles PUZZLES_FOR_EACH_BOARD SEED OUTPUT_FILE\n";
        return 2;
    }
    if (!ttt::write_set(number(1), number(2), argv[3])) {
        std::cerr << "ttt-puzzles: can't write " << argv[3] << '\n';
        return 1;
    }
    return 0;
}
