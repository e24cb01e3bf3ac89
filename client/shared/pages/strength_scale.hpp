#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/game/settings.hpp"

// The computer's levels and strengths as one scale. `hard` stands for the top strength.
namespace ttt::client {

// The weakest first.
std::vector<Skill> strength_scale(Category category);

// Nothing beyond either end of the scale.
std::optional<Skill> step_from(Skill skill, int steps, Category category);

// "easy 1 2 [medium] 3 4 5 6 7 hard", or with a reach of one step "... 2 [medium] 3 ..."
std::string scale_text(Skill chosen, Category category, int reach = max_strength + 1);

}  // namespace ttt::client
