#pragma once

#include "client/bots/arena/results.hpp"
#include "client/shared/pages/screens.hpp"

namespace ttt::client {

std::string standings_csv(const Results& results);
std::string crosstable_csv(const Results& results);
std::string games_csv(const Results& results);

// The standings, each bot's commonest fault and byes, and any reason to doubt the margins.
Page results_page(const Results& results);

}  // namespace ttt::client
