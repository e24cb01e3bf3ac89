#include "common/game/puzzle.hpp"

#include <algorithm>

#include "common/random.hpp"

namespace ttt {
namespace {

// The lines that go on from these moves.
Solution lines_beyond(const Solution& solution, std::span<const Position> moves) {
    Solution lines;
    std::ranges::copy_if(solution, std::back_inserter(lines), [&](const std::vector<Position>& line) {
        return line.size() > moves.size() && std::equal(moves.begin(), moves.end(), line.begin());
    });
    return lines;
}

}  // namespace

std::string Puzzle::id() const {
    constexpr std::size_t length = 12;
    std::uint64_t hash = 0;
    const auto mix_in = [&hash](int number) { hash = SeededRandom(hash + number).next(); };
    std::ranges::for_each(name_of(category.variant), mix_in);
    mix_in(category.size);
    mix_in(category.win);
    for (const Position cell : moves) {
        mix_in(cell.row);
        mix_in(cell.col);
    }
    return SeededRandom(hash).code(length);
}

std::optional<Game> Puzzle::game() const {
    return validate(category) ? std::nullopt : Game(puzzle_settings(category)).after(moves);
}

Settings puzzle_settings(Category category) {
    return *settings_for(Opponent::guest,
                         {.variant = category.variant, .size = category.size, .win = category.win});
}

bool is_playable(const Puzzle& puzzle) {
    const auto game = puzzle.game();
    return game && !puzzle.solution.empty() &&
           std::ranges::all_of(puzzle.solution, [&start = *game](const std::vector<Position>& line) {
               return line.size() % 2 == 1 && start.after(line);
           });
}

Expected<PuzzleVerdict> judge(const Puzzle& puzzle, std::span<const Position> moves, bool gives_up) {
    if ((moves.size() % 2 == 0) != gives_up) {
        return Error(gives_up ? "To give up, send the moves up to the last reply."
                              : "The moves must end in yours.");
    }
    const std::size_t turn = moves.size() - (gives_up ? 0 : 1);
    const Solution lines = lines_beyond(puzzle.solution, moves.first(turn));
    if (lines.empty()) {
        return Error(
            "The puzzle doesn't go on from there: each earlier move must be a right one, or its reply.");
    }
    if (!puzzle.game().value_or(Game()).after(moves)) {
        return Error("The last move isn't legal.");
    }
    PuzzleVerdict verdict;
    for (const std::vector<Position>& line : lines) {
        if (!gives_up && line[turn] == moves.back()) {
            const bool is_done = line.size() == moves.size();
            return PuzzleVerdict{true, is_done, is_done ? std::nullopt : std::optional(line[turn + 1])};
        }
        if (std::ranges::count(verdict.right, line[turn]) == 0) {
            verdict.right.push_back(line[turn]);
        }
    }
    return verdict;
}

}  // namespace ttt
