#pragma once

#include <string>

#include "client/dialogs/console.hpp"

namespace ttt {

// Every round of an ended match.
Expected<Replay, Error> fetch_replay(Session& session, const std::string& match);

// Lets the player step through an ended match. Gives the refusal, if there is one.
std::optional<Error> step_through(Console& console, const std::string& match, int origin);

}  // namespace ttt
