#pragma once

#include <optional>
#include <string>

#include "common/game/puzzle.hpp"

// Checks of a puzzle's verdicts that trust no search's result.
namespace ttt {

// Tries every way that the game can go on, by the rules alone.
bool keeps_goal_by_brute_force(const Game& game, Position move, Goal goal);

// What is wrong with the puzzle's verdict on some legal move, in any position where it asks for one. A board
// of up to 4x4, or with up to eight free cells, is checked by brute force. On any other each verdict is
// proved again by the rules: a long search picks the moves of whoever should succeed, and every answer of the
// other side's is tried.
std::optional<std::string> fault_of(const Puzzle& puzzle);

}  // namespace ttt
