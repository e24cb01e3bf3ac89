#pragma once

#include "common/game/game.hpp"
#include "common/random.hpp"
#include "server/ai/budget.hpp"

namespace ttt {

// For a strength below the highest. It errs as people do: it looks only so far ahead, and now and then it
// plays what looks good without a thought for the opponent's plans.
Position move_at_strength(const Game& game, int strength, Random& random, Effort effort);

}  // namespace ttt
