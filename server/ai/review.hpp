#pragma once

#include <vector>

#include "common/game/game.hpp"
#include "common/game/review.hpp"
#include "server/ai/budget.hpp"

namespace ttt {

// Judges and scores each move, while the effort lasts, and picks the few at which the game turned. `blunder`
// and `mistake` say only what is proved. The moves of an opening are nobody's mistake.
std::vector<MoveReview> review_game(const Game& game, Effort effort, std::size_t opening_moves = 0);

}  // namespace ttt
