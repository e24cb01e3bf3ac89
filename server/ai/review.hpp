#pragma once

#include "common/review.hpp"

namespace ttt {

// Judges marking a free cell, in a round that isn't over.
MoveReview review_move(const Board& board, Symbol mover, Position cell);

}  // namespace ttt
