#pragma once

#include "protocol/messages.hpp"

// Each has a header line. No name can become a formula in a spreadsheet.
namespace ttt {

std::string as_csv(const Stats& stats);
std::string as_csv(const Leaderboard& leaderboard);
std::string as_csv(const History& history);
std::string as_csv(const Tournament& tournament);
std::string as_csv(const Pairings& pairings);

}  // namespace ttt
