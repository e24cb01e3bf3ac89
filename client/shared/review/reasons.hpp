#pragma once

#include <optional>
#include <string>

#include "client/shared/pages/notation.hpp"
#include "common/game/game.hpp"

// Why a move is good or bad, in the game's own words. Each reason is a fact that can be seen on the board,
// and judges nothing. `move` is legal in `game`.
namespace ttt::client {

// A cell that would have won at once, if the move doesn't.
std::optional<Position> missed_win(const Game& game, Position move);

// "It allows a fork at 3,3." Empty if there is nothing so plain to say.
std::string why_bad(const Game& game, Position move, const CellNames& names);

// "It blocks a win." Empty if there is nothing so plain to say.
std::string why_good(const Game& game, Position move);

}  // namespace ttt::client
