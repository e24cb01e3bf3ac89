#pragma once

#include <optional>

#include "common/game/puzzle.hpp"
#include "server/ai/budget.hpp"

namespace ttt {

// The unfinished game's position as a puzzle. Nothing unless every legal move's result is proved within the
// effort, and some moves are better than others. The solution goes on for as long as that can be proved too.
std::optional<Puzzle> puzzle_at(const Game& game, Effort effort);

}  // namespace ttt
