#pragma once

#include <set>

#include "server/core/backend.hpp"
#include "server/storage/sql/database.hpp"
#include "server/storage/sql/player_rows.hpp"

// The lists that clients ask for, and what reads a whole database. All of these run inside the caller's
// transaction.
namespace ttt::server::sql {

// The damaged matches that reading a history has met. They take no place in it, so that its later pages
// follow on.
using DamagedMatches = std::set<MatchKey>;

std::optional<std::string> read_last_ended_match(Database& database, const Name& player);
std::optional<Stats> read_stats(Database& database, const request::Stats& request);
std::optional<History> read_history(Database& database, const request::History& request,
                                    DamagedMatches& damaged);
std::optional<Profile> read_profile(Database& database, const request::Profile& request, std::int64_t now,
                                    DamagedMatches& damaged);
std::optional<Leaderboard> read_leaderboard(Database& database, const request::Leaderboard& request,
                                            std::int64_t now);
Boards read_boards(Database& database);
std::optional<double> read_rating(Database& database, const Name& player, Category category);

// Head-to-head records, and what a match did to the ratings.
Tally read_tally(Database& database, PlayerKey player, PlayerKey opponent);
std::optional<Summary> read_summary(Database& database, const std::string& id);

// Each of `own_queries` gives a sentence for every fault that it finds.
Findings check_database(Database& database, const std::vector<const char*>& own_queries);

// Gives a backup the key, the invite phrase, and the members' names, credentials, bans, silences and
// deletions, as the database that it is to replace has them. Both are SQLite's, in today's schema.
void carry_over(Database& present, Database& backup);

// The time of the last sign-in or match, in Unix seconds. Nothing if the database has never been used.
std::optional<std::int64_t> last_activity(Database& database);

}  // namespace ttt::server::sql
