#pragma once

#include <functional>

#include "client/console/dialogs/console/console.hpp"

namespace ttt::client {

// These two follow a tournament to its end, and need no name. They throw if the server refuses.

// Shows its standings and, on a full screen, its boards.
void project_tournament(Console& console, const std::string& code);

// Passes on the tournament, with all its standings, as it changes.
void relay_tournament(Console& console, const std::string& code,
                      const std::function<void(const Message&)>& take);

}  // namespace ttt::client
