#pragma once

#include "common/game/game.hpp"
#include "common/game/review.hpp"
#include "server/ai/budget.hpp"

namespace ttt::ultimate {

// Judges each move by what the search can prove with the effort.
std::vector<MoveReview> review_game(const Game& game, Effort effort);

}  // namespace ttt::ultimate
