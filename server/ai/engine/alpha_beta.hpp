#pragma once

#include <vector>

#include "server/ai/budget.hpp"
#include "server/ai/engine/field.hpp"

namespace ttt {

// The best of the candidates, by iterative deepening, for as long as the effort lasts. Of moves that
// seem equal, the earlier is chosen. Neither player may have a winning cell.
Square best_by_alpha_beta(Field& field, std::vector<Square> candidates, Effort effort);

}  // namespace ttt
