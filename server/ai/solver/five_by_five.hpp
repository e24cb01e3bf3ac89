#pragma once

#include "common/game/game.hpp"
#include "common/game/review.hpp"
#include "server/ai/budget.hpp"

namespace ttt {

// The mover's prospect in the classic game on 5x5, which must not be over. Nothing if the effort runs out.
std::optional<Prospect> prospect_on_five_by_five(const Game& game, Effort effort);

}  // namespace ttt
