#pragma once

#include <vector>

#include "common/game/game.hpp"
#include "common/game/review.hpp"
#include "common/random.hpp"
#include "server/ai/budget.hpp"
#include "server/ai/engine/field.hpp"

// The engine plays the classic game and exact five on boards too large to solve. With no effort at all, it
// still takes a win of up to three plies, and avoids such a loss if it can.
namespace ttt {

inline Field field_of(const Game& game) {
    return {game.board(), game.mover(), game.settings().variant};
}

// Of moves that seem equal, any is chosen.
Analysis engine_analysis(Field& field, Random& random, Effort effort);

// The move that `engine_analysis` would find, but without a search where there is no choice.
Position engine_move(Field field, Random& random, Effort effort);

// The best of the candidates, by iterative deepening, for as long as the effort lasts. Of moves that seem
// equal, the earlier is chosen. It is for a mover who has no winning cell. A win or a loss is proved only if
// no move was left out that might escape a loss.
Analysis search_field(Field& field, std::vector<Square> candidates, Effort effort);

}  // namespace ttt
