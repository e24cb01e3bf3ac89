#pragma once

#include "client/dialogs/visit.hpp"

// The server's lists, a page at a time.
namespace ttt {

void browse_lobby(Visit& visit);
void browse_leaderboard(Visit& visit);
void browse_history(Visit& visit);
void browse_player(Visit& visit);

}  // namespace ttt
