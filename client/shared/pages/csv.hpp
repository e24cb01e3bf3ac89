#pragma once

#include "protocol/all.hpp"

namespace ttt::client {

// Printable text as a cell that no spreadsheet takes for a formula.
std::string csv_field(std::string text);

// Each has a header line.
std::string as_csv(const Stats& stats);
std::string as_csv(const Leaderboard& leaderboard);
std::string as_csv(const History& history);
std::string as_csv(const Tournament& tournament);
std::string as_csv(const Pairings& pairings);

}  // namespace ttt::client
