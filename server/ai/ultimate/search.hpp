#pragma once

#include "common/game/game.hpp"
#include "common/game/review.hpp"
#include "common/random.hpp"
#include "server/ai/budget.hpp"

// With no effort at all, `best_move` and `analyse` still see two plies.
namespace ttt::ultimate {

// Searches for as long as the effort lasts, or up to `max_plies`. Of moves that seem equal, any is chosen.
Position best_move(const Game& game, Random& random, Effort effort, int max_plies = 81);

// The move that looks best within its own small board, wherever it sends the opponent.
Position hasty_move(const Game& game, Random& random);

// Searches every move to the same depth, so that a tie can be proved too.
Analysis analyse(const Game& game, Effort effort);

}  // namespace ttt::ultimate
