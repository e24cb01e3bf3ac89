#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/game/game.hpp"

namespace ttt {

enum class Goal : std::uint8_t { win, hold };

constexpr auto spellings(Goal /*tag*/) {
    return spelled("win", "hold");
}

// Every right way through a puzzle. Each line has the solver's moves and the defence's in turn, and ends with
// the solver's. Lines that share a move of the solver's share the reply to it.
using Solution = std::vector<std::vector<Position>>;

// A position in which every legal move is proved to keep the goal, or to give it away. The same is true of
// each later position in which the solution asks for a move.
struct Puzzle {
    Category category;
    std::vector<Position> moves;  // that lead to the position
    Goal goal = Goal::win;
    Solution solution;

    bool operator==(const Puzzle&) const = default;

    // The same for the same board and moves, on every server.
    std::string id() const;

    // Nothing if the board or the moves are impossible.
    std::optional<Game> game() const;
};

// The boards for which every server has a set of puzzles.
inline constexpr std::array boards_with_puzzles{Category{}, Category{Variant::ultimate, 9, 3},
                                                Category{Variant::classic, 15, 5}};

inline constexpr int max_puzzle_level = 10;

// The settings of a puzzle's game. The category must be valid.
Settings puzzle_settings(Category category);

// Whether the puzzle's moves and its solution can be played.
bool is_playable(const Puzzle& puzzle);

struct PuzzleVerdict {
    static constexpr std::string_view type = "verdict";

    bool correct = false;
    bool done = true;
    std::optional<Position> reply;  // unless it is done
    std::vector<Position> right;    // after a wrong move, those that would have kept the goal
};

// Judges the last of the moves that were played since the puzzle's position; or, for a solver who gives up,
// the move that should have come next. The puzzle must be playable.
Expected<PuzzleVerdict> judge(const Puzzle& puzzle, std::span<const Position> moves, bool gives_up = false);

}  // namespace ttt
