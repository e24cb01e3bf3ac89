#pragma once

#include "client/shared/pages/screens.hpp"
#include "protocol/tournament.hpp"

// A tournament's figures as tables.
namespace ttt::client {

// "1-0", "0.5-0.5 (judged)", "playing"
std::string result_text(const PairingEntry& pairing);

// With the asker's own row, if it is further down.
TextTable standings_table(const Tournament& tournament);

TextTable pairings_table(const std::vector<PairingEntry>& pairings, bool has_ended);

// Whether it is small enough for a crosstable or a bracket, which take every pairing.
bool has_grid(const TournamentEntry& about);
std::optional<TextTable> grid_of(const Tournament& tournament, const std::vector<PairingEntry>& pairings);

}  // namespace ttt::client
