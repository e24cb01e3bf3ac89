#pragma once

#include <optional>

#include "common/game/board.hpp"
#include "common/game/review.hpp"
#include "server/ai/budget.hpp"

namespace ttt {

// Whether the board is small enough to be searched to the end.
inline bool is_solvable(const Board& board) {
    return board.size() <= 4;
}

// What marking a free cell is worth to the mover, if both play perfectly from there on: 0 for a tie,
// above for a win and below for a loss. The sooner the end, the farther from 0: a win is worth one more
// than the cells that it leaves free. The board must be solvable, and not yet won.
//
// Nothing if the effort runs out first, which on 3x3 it never does.
std::optional<int> exact_move_value(const Board& board, Symbol mover, Position cell, Effort effort);

// The same, however soon or late the end.
std::optional<Prospect> exact_prospect(const Board& board, Symbol mover, Position cell, Effort effort);

}  // namespace ttt
