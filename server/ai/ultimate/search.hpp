#pragma once

#include "common/game/game.hpp"
#include "common/game/review.hpp"
#include "common/random.hpp"
#include "server/ai/budget.hpp"

// With no effort at all, each search still sees a move that ends the game, and a reply that makes a line.
namespace ttt::ultimate {

class BitBoard;
class NeuralNet;

inline constexpr int max_moves = 81;

// Searches for as long as the effort lasts, or up to `max_plies`. Of moves that seem equal, any is chosen.
Position best_move(const Game& game, Random& random, Effort effort, int max_plies = max_moves);

// The search of `best_move` with any network. The score isn't rounded.
Analysis training_search(const BitBoard& position, const NeuralNet& network, Random& random, Effort effort);

// Searches every move to the same depth, so that a tie can be proved too.
Analysis analyse(const Game& game, Effort effort);

// Looks two plies ahead, and judges by each player's chances on the small boards.
Position medium_move(const Game& game, Random& random);

// The move that looks best within its own small board, wherever it sends the opponent.
Position hasty_move(const Game& game, Random& random);

}  // namespace ttt::ultimate
