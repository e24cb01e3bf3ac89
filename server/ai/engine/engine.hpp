#pragma once

#include "common/game/game.hpp"
#include "common/game/review.hpp"
#include "common/random.hpp"
#include "server/ai/budget.hpp"
#include "server/ai/engine/field.hpp"

// For boards too large to solve, in the classic game or exact five. The round must not be over. With no
// effort at all, the engine still takes a win of up to three plies, and avoids such a loss if it can.
namespace ttt {

inline Field field_of(const Game& game) {
    return {game.board(), game.mover(), game.settings().variant};
}

// Of moves that seem equal, any is chosen.
Analysis engine_analysis(Field& field, Random& random, Effort effort);

// The same move, but at once where there is no choice.
Position engine_move(Field field, Random& random, Effort effort);

}  // namespace ttt
