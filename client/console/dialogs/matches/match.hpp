#pragma once

#include "client/console/dialogs/context.hpp"

namespace ttt::client {

// Plays a match from the given state to its end. Any introduction comes with the first board, and a bell.
void play_match(DialogContext& context, const State& state, const std::string& introduction = {});

}  // namespace ttt::client
