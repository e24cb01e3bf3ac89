#pragma once

#include <vector>

#include "common/game/game.hpp"
#include "common/random.hpp"
#include "server/ai/budget.hpp"

namespace ttt {

// Every move that the level might make. The round must not be over, and for `hard` the board must be
// solvable; then there are none if the effort runs out.
std::vector<Position> candidate_moves(const Board& board, Symbol mover, Level level, Effort effort);

// One of the candidates at random, or else the engine's choice. Only `hard` takes any effort.
Position choose_move(const Game& game, Level level, Random& random, Effort effort);

}  // namespace ttt
