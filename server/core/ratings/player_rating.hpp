#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "protocol/history.hpp"
#include "server/core/ratings/glicko.hpp"
#include "server/core/records.hpp"

namespace ttt::server {

// A player's rating in one category, as their last match there left it. By default, a newcomer's.
struct PlayerRating {
    Rating rating;
    std::int64_t rated_at = 0;  // Unix seconds
    std::int64_t matches = 0;
};

struct RatingUpdate {
    PlayerRating after;
    RatingChange change;
};

// What a rated match does to each seat's rating, from where both stood before it.
std::array<RatingUpdate, 2> rate_match(const std::array<PlayerRating, 2>& before, const MatchEnded& ended);

// The rating as it is shown at `now`, in Unix seconds.
Standing standing_of(std::string name, std::int64_t rank, const PlayerRating& rated, std::int64_t now);

// Rounds to the two decimals that are shown.
RatingChange rounded(RatingChange change);

// The rating before the first of these changes, and after each.
std::vector<double> trend_of(const std::vector<RatingChange>& oldest_first);

}  // namespace ttt::server
