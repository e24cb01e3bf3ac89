#pragma once

#include <string>

#include "client/dialogs/console.hpp"

namespace ttt {

Error no_such_round(const Replay& replay);

// Lets the player step through an ended match. Gives the refusal, if there is one.
std::optional<Error> step_through(Console& console, const std::string& match, int origin,
                                  int first_round = 1);

}  // namespace ttt
