#pragma once

#include "common/game/game.hpp"
#include "common/game/review.hpp"
#include "common/random.hpp"
#include "server/ai/budget.hpp"

// With no effort at all, these searches still see two plies.
namespace ttt::ultimate {

// For as long as the effort lasts, or up to that many plies. Of moves that seem equal, any is chosen.
Position best_move(const Game& game, Random& random, Effort effort, int max_plies = 81);

// The move that looks best within its own small board, wherever it sends the opponent.
Position hasty_move(const Game& game, Random& random);

// It searches every move to the same depth, so it can prove a tie too.
Analysis analyse(const Game& game, Effort effort);

}  // namespace ttt::ultimate
