#pragma once

#include "protocol/requests.hpp"
#include "server/storage/sqlite/standings.hpp"

namespace ttt {

// Reads one kind of board's ratings, inside the caller's transaction.
// Deviations are as they stand at `now`, in Unix seconds.
struct BoardRatings {
    sqlite::Database& database;
    int size = 3;
    int win = 3;
    std::int64_t now = 0;

    std::vector<Standing> page(const request::Page& page) const;
    std::optional<Standing> standing_of(PlayerKey player) const;
    std::vector<double> trend_of(PlayerKey player) const;
};

}  // namespace ttt
