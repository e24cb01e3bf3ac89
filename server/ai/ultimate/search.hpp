#pragma once

#include "common/game/game.hpp"
#include "common/game/review.hpp"
#include "common/random.hpp"
#include "server/ai/budget.hpp"

// In all of these the game must not be over. With no effort at all, they still see two plies.
namespace ttt::ultimate {

// For as long as the effort lasts, or up to that many plies. Of moves that seem equal, any is chosen.
Position best_move(const Game& game, Random& random, Effort effort, int max_plies = 81);

// What is certain of a position.
struct Proof {
    std::optional<Prospect> prospect;  // the mover's
    Position move;                     // which achieves that, or else seems best
    int plies = 0;  // to a proved win or loss; without one, within which `move` doesn't lose
};

Proof prove(const Game& game, Effort effort);

}  // namespace ttt::ultimate
