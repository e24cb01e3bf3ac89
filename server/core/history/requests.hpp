#pragma once

#include "server/core/matches/computer_turns.hpp"
#include "server/core/matches/paused_matches.hpp"

namespace ttt::server {

// Registers the requests for stats, ratings, past matches and analysis. They keep no state of their own.
void add_history_requests(Context& context, ComputerTurns& computer, PausedMatches& paused);

}  // namespace ttt::server
