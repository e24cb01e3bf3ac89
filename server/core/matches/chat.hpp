#pragma once

#include "server/core/matches/live_matches.hpp"
#include "server/core/sessions/sessions.hpp"

namespace ttt {

// Passes a player's line to their opponent and to the watchers who are invited. Nothing is stored.
Refusal relay_chat(Context& context, const LiveMatches& matches, const Sessions& sessions, Caller caller,
                   const request::Say& say);

}  // namespace ttt
