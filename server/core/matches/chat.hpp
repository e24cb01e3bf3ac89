#pragma once

#include "server/core/matches/live_matches.hpp"

namespace ttt {

// Passes a player's line to their opponent and the watchers. Nothing is stored.
Refusal relay_chat(Context& context, const LiveMatches& matches, Caller caller, const request::Say& say);

}  // namespace ttt
