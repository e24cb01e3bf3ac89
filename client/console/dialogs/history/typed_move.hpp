#pragma once

#include <optional>
#include <string>

#include "client/console/dialogs/console/console.hpp"

namespace ttt::client {

// The legal move that the line names, on a board that no server keeps. Otherwise the player is told why not.
std::optional<Position> typed_move(Console& console, const MatchScreen& screen, const Game& game,
                                   const std::string& line);

}  // namespace ttt::client
