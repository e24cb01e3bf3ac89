#pragma once

#include "common/game/game.hpp"

// Choosing without a search.
namespace ttt {

// The moves that win at once.
std::vector<Position> winning_moves(const Game& game);

// Every move that each level might make, in a game that isn't over.
std::vector<Position> easy_moves(const Game& game);
std::vector<Position> medium_moves(const Game& game);

}  // namespace ttt
