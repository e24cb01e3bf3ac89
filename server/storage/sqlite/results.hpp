#pragma once

#include "server/storage/sqlite/player_rows.hpp"

// Keeps what results add up to: totals, streaks, head-to-head records and ratings. All of these run inside
// the caller's transaction.
namespace ttt::sqlite {

void add_round_to_totals(Database& database, MatchKey match, const Outcome& outcome);
void add_match_to_ratings(Database& database, const MatchEnded& ended);

Tally read_tally(Database& database, PlayerKey player, PlayerKey opponent);
std::optional<Summary> read_summary(Database& database, const std::string& id);

}  // namespace ttt::sqlite
