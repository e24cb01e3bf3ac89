#pragma once

#include <optional>
#include <string>

#include "common/game/puzzle.hpp"

// Checks of a puzzle's verdicts that go by the rules, and not by a search's result.
namespace ttt {

// Tries every way that the game can go on.
bool keeps_goal_by_brute_force(const Game& game, Position move, Goal goal);

struct PuzzleCheck {
    std::optional<std::string> fault;
    int verdicts = 0;
    int left_to_searches = 0;  // verdicts whose proof grew too large, and was finished by long searches
};

// Checks the verdict on every legal move, in each position where the puzzle asks for one. A board of up to
// 4x4, or with up to eight free cells, is checked by brute force. On any other, a search of up to a hundred
// times the puzzle's effort picks the moves of whoever should succeed, and every answer to them is tried.
PuzzleCheck check_puzzle(const Puzzle& puzzle);

inline std::optional<std::string> fault_of(const Puzzle& puzzle) {
    return check_puzzle(puzzle).fault;
}

}  // namespace ttt
