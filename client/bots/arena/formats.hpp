#pragma once

#include "client/bots/arena/organiser.hpp"
#include "client/bots/results/results.hpp"

namespace ttt::client {

// Plays the matches of a round robin that the plan lacks, or that a bot's change has made stale.
Results play_ladder(const ArenaSetup& setup, Plan& plan, Organiser& organiser, ProgressBar& progress);

// Plays a tournament of any other format, or the rest of it. Its bots can't change.
Results play_tournament(const ArenaSetup& setup, Plan& plan, Organiser& organiser, ProgressBar& progress);

// "7 bots play 10 rounds a match on 3x3, with 1000 ms a move and 2 at a time."
std::string arena_introduction(const ArenaSetup& setup, bool goes_on);

// Says how to follow a tournament that is on a shared server.
void offer_projector(const Organiser& organiser, const std::string& code, ProgressBar& progress);

// What a bot is known by. It differs between the protocols.
std::string fingerprint_in_plan(const Bot& bot);

}  // namespace ttt::client
