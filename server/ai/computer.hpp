#pragma once

#include <vector>

#include "common/game/game.hpp"
#include "common/random.hpp"
#include "server/ai/budget.hpp"

namespace ttt {

// Every move that the level might make. The round must not be over, and for `hard` the board must be
// solvable.
std::vector<Position> candidate_moves(const Board& board, Symbol mover, Level level);

// One of the candidates at random, or the engine's choice. Only the engine takes any effort.
Position choose_move(const Game& game, Level level, Random& random, Effort effort);

}  // namespace ttt
