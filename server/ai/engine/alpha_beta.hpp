#pragma once

#include <vector>

#include "common/game/review.hpp"
#include "server/ai/budget.hpp"
#include "server/ai/engine/field.hpp"

namespace ttt {

// The best of the candidates, by iterative deepening, for as long as the effort lasts. Of moves that seem
// equal, the earlier is chosen. The mover must have no winning cell. A win or a loss is proved only if no
// move was left out that might escape a loss.
Analysis search_field(Field& field, std::vector<Square> candidates, Effort effort);

}  // namespace ttt
