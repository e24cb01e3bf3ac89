#pragma once

#include <vector>

#include "common/board.hpp"
#include "common/random.hpp"
#include "common/settings.hpp"

namespace ttt {

// Every move that the level might make. The round must not be over.
std::vector<Position> candidate_moves(const Board& board, Symbol mover, Level level);

// One of the candidates, at random.
Position choose_move(const Board& board, Symbol mover, Level level, Random& random);

}  // namespace ttt
