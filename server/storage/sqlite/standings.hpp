#pragma once

#include <optional>

#include "protocol/listings.hpp"
#include "server/core/records.hpp"
#include "server/storage/sqlite/sqlite.hpp"

// What results add up to: totals, streaks, head-to-head records and ratings. All of these run inside
// the caller's transaction.
namespace ttt {

using PlayerKey = std::int64_t;

void count_game(sqlite::Database& database, MatchKey match, std::optional<Symbol> winner);

// Does nothing unless the match was between two signed-in people, and wasn't aborted.
void rate_match(sqlite::Database& database, const MatchEnded& ended);

Tally read_tally(sqlite::Database& database, PlayerKey player, PlayerKey opponent);
std::optional<std::array<RatingChange, 2>> read_rating_changes(sqlite::Database& database, MatchKey match);

}  // namespace ttt
