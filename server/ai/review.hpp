#pragma once

#include <vector>

#include "common/game/review.hpp"
#include "server/ai/budget.hpp"

namespace ttt {

// Judges each move of a round that began on the given board. On a solvable board that is exact. On a
// larger one it says only what the threat search can prove with the effort.
std::vector<MoveReview> review_round(Board board, Symbol first_mover, const std::vector<Position>& moves,
                                     Effort effort);

}  // namespace ttt
