#pragma once

#include "client/dialogs/context.hpp"

namespace ttt {

// Asks for the size and the winning length, unless the command line has settled them.
RequestedSettings ask_board(DialogContext& context);

// Asks for the rounds, and then the board.
RequestedSettings ask_settings(DialogContext& context);

Level ask_level(DialogContext& context);

}  // namespace ttt
