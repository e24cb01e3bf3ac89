#pragma once

#include "common/game/game.hpp"
#include "common/game/review.hpp"
#include "server/ai/budget.hpp"

namespace ttt {

// Whether the game is small enough to be searched to the end.
bool is_solvable(const Game& game);

// What a legal move is worth to the mover, if both play perfectly from there on: 0 for a tie, above for a
// win and below for a loss. The sooner the end, the farther from 0. The game must be solvable.
//
// Nothing if the effort runs out first, which matters only in the classic game on 4x4.
std::optional<int> exact_move_value(const Game& game, Position cell, Effort effort);

// The same, however soon or late the end.
std::optional<Prospect> exact_prospect(const Game& game, Position cell, Effort effort);

}  // namespace ttt
