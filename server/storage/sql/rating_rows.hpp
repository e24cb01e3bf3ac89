#pragma once

#include "server/core/ratings/player_rating.hpp"
#include "server/storage/sql/player_rows.hpp"

namespace ttt::server::sql {

int current_season(Database& database);
int begin_season(Database& database, const std::string& title, std::int64_t now);

// One category's ratings in one season, inside the caller's transaction.
struct RatingRows {
    Database& database;
    Category category;
    int season = current_season(database);

    Rows ask(PlayerKey player) const;
    std::optional<PlayerRating> read(PlayerKey player, Rows asked) const;
    std::optional<PlayerRating> read(PlayerKey player) const { return read(player, ask(player)); }

    // A player's first rating puts them on the leaderboard.
    void add(PlayerKey player, const PlayerRating& rated) const;
    void update(PlayerKey player, const PlayerRating& rated) const;

    // `page` and `standing` leave out damaged ratings.
    std::vector<Standing> page(const request::Page& page, std::int64_t now) const;
    std::optional<Standing> standing(PlayerKey player, std::int64_t now) const;

    std::vector<double> trend(PlayerKey player) const;
};

// The categories in which the player has a rating, sorted.
std::vector<Category> rated_categories(Database& database, PlayerKey player, int season);

}  // namespace ttt::server::sql
