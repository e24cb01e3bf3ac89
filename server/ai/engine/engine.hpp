#pragma once

#include "common/game/board.hpp"
#include "common/game/variant.hpp"
#include "common/random.hpp"
#include "server/ai/budget.hpp"

namespace ttt {

// The hard level on a board too large to solve, in the classic game or exact five. The round must not be
// over. With no effort at all, it still takes a win of up to three plies, and avoids such a loss if it can.
Position engine_move(const Board& board, Symbol mover, Random& random, Effort effort,
                     Variant variant = Variant::classic);

}  // namespace ttt
