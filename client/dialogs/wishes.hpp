#pragma once

#include "client/dialogs/visit.hpp"

namespace ttt {

// Asks for the size and the winning length, unless the command line has settled them.
Wishes ask_board(Visit& visit);

// Asks for the rounds, and then the board.
Wishes ask_wishes(Visit& visit);

Level ask_level(Visit& visit);

}  // namespace ttt
