#pragma once

#include "protocol/tournament.hpp"

// A tournament's exports. Each has a header line. One tournament's rows end in its title and its date.
namespace ttt::client {

std::string standings_csv(const Tournament& tournament);
std::string pairings_csv(const TournamentEntry& about, const std::vector<PairingEntry>& pairings);
std::string crosstable_csv(const Tournament& tournament, const std::vector<PairingEntry>& pairings);
std::string series_csv(const Series& series);

}  // namespace ttt::client
