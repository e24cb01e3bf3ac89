#pragma once

#include "common/game/game.hpp"
#include "common/game/review.hpp"
#include "server/ai/budget.hpp"

namespace ttt {

// Whether the game is small enough to be searched to the end.
inline bool is_solvable(const Game& game) {
    return game.board().size() <= 4;
}

// What a legal move is worth to the mover, if both play perfectly from there on: 0 for a tie, above for a
// win and below for a loss. The sooner the end, the farther from 0. The game must be solvable.
//
// Nothing if the effort runs out first, which on 3x3 it never does.
std::optional<int> exact_move_value(const Game& game, Position cell, Effort effort);

// The same, however soon or late the end.
std::optional<Prospect> exact_prospect(const Game& game, Position cell, Effort effort);

}  // namespace ttt
