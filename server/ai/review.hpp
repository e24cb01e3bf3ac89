#pragma once

#include <vector>

#include "common/game/game.hpp"
#include "common/game/review.hpp"
#include "server/ai/budget.hpp"

namespace ttt {

// Judges each move of the game. On a solvable board that is exact, while the effort lasts. On a
// larger one it says only what a search can prove with the effort.
std::vector<MoveReview> review_game(const Game& game, Effort effort);

}  // namespace ttt
