#pragma once

#include "common/game/game.hpp"
#include "common/game/review.hpp"
#include "server/ai/budget.hpp"

namespace ttt {

// By whichever search suits the game, which must not be over. With no effort at all, it still finds a move.
// The seed chooses among moves that seem equal.
Analysis analyse(const Game& game, Effort effort, std::uint64_t seed = 1);

}  // namespace ttt
