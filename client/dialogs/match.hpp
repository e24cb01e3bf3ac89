#pragma once

#include "client/dialogs/context.hpp"

namespace ttt {

// Plays a match from the given state to its end.
void play_match(DialogContext& context, const State& state);

}  // namespace ttt
