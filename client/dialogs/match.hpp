#pragma once

#include "client/dialogs/visit.hpp"

namespace ttt {

// Plays a match from the given state to its end.
void play_match(Visit& visit, const State& state);

}  // namespace ttt
