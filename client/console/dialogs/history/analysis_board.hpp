#pragma once

#include <optional>

#include "client/console/dialogs/console/console.hpp"
#include "client/shared/review/review_pages.hpp"

namespace ttt::client {

// Lets the player move for both sides, until they go back. Returns a match if they want to play on against
// the computer.
std::optional<request::Play> explore(Console& console, Exploration start, bool allows_playing);

// Asks how strong the computer should be. Returns nothing if the player goes back.
std::optional<request::Play> ask_how_to_play_on(Console& console, const Game& game);

}  // namespace ttt::client
