#pragma once

#include "common/game/game.hpp"

namespace ttt::vanishing {

// The exact value of a move, but for repetitions that are further off than the move itself. A win is worth
// one more than the moves that it leaves before the game's limit.
int move_value(const Game& game, Position cell);

}  // namespace ttt::vanishing
