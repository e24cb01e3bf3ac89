#pragma once

#include <map>
#include <optional>

#include "server/core/matches/match.hpp"
#include "server/core/tournaments/stored_tournament.hpp"

// How points are won, and what they add up to.
namespace ttt::server {

// The match must have ended.
HalfPoints half_points_of(const Match& match, Scoring scoring);

// Everyone in the table, best first. Equals share a rank, and stand in order of seed, or else of entry.
std::vector<Place> standings_of(const StoredTournament& tournament);

// All that reports need of the results, worked out once for each change.
struct Table {
    std::vector<Place> places;
    std::vector<std::optional<int>> rows;  // each entrant's index in the places
    std::map<int, Advance> advances;       // by pairing: where a knockout's points don't say who goes on
};

Table table_of(const StoredTournament& tournament);

}  // namespace ttt::server
