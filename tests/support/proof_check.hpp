#pragma once

#include <optional>
#include <string>

#include "common/game/puzzle.hpp"

// Checks of a puzzle's verdicts that go by the rules, and not by a search's result.
namespace ttt {

// Tries every way that the game can go on. The board is of up to 4x4, or has up to eight free cells.
bool keeps_goal_by_brute_force(const Game& game, Position move, Goal goal);

struct PuzzleCheck {
    std::optional<std::string> fault;
    int verdicts = 0;
    int left_to_searches = 0;  // verdicts whose proof grew too large, and was finished by long searches
};

// Checks the verdict on every legal move, in each position where the puzzle asks for one. A board of up to
// 4x4, or with up to eight free cells, is checked by brute force. On any other, a search of up to a hundred
// times the puzzle's effort picks the moves of whoever should succeed, and every answer is
// tried that doesn't plainly lose to a five or a fork.
PuzzleCheck check_puzzle(const Puzzle& puzzle);

// Also a fault if any verdict is left to the searches.
inline std::optional<std::string> fault_of(const Puzzle& puzzle) {
    const PuzzleCheck check = check_puzzle(puzzle);
    return check.left_to_searches > 0 ? "a proof is too large to check" : check.fault;
}

}  // namespace ttt
