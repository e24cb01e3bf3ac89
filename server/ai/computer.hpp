#pragma once

#include "common/game/game.hpp"
#include "common/random.hpp"
#include "server/ai/budget.hpp"

// In both of these the game must not be over.
namespace ttt {

// Every move that `hard` might make in a solvable game. None, if the effort runs out.
std::vector<Position> perfect_moves(const Game& game, Effort effort);

// Only `hard` and the strengths take an effort worth mentioning.
Position choose_move(const Game& game, Skill skill, Random& random, Effort effort);

}  // namespace ttt
