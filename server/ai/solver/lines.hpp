#pragma once

#include "common/game/game.hpp"
#include "server/ai/budget.hpp"

namespace ttt {

// The exact value of a move in the classic game or misere, up to 4x4. A win is worth one more than the cells
// that it leaves free.
std::optional<int> move_value_by_lines(const Game& game, Position cell, Effort effort);

}  // namespace ttt
