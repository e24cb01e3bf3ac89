#include "server/storage/sqlite/board_ratings.hpp"

#include <cmath>

#include "server/core/ratings/glicko.hpp"
#include "server/storage/walk.hpp"

namespace ttt {
namespace {

double rounded(double points) {
    return std::round(points * 100) / 100;
}

std::int64_t length_of(const BoardRatings& board) {
    return board.database
        .value<std::int64_t>("SELECT length FROM leaderboards WHERE size = ? AND win = ?", board.size,
                             board.win)
        .value_or(0);
}

// Without its rank.
std::optional<Standing> read_standing(const BoardRatings& board, PlayerKey player) {
    Standing standing;
    Rating rating;
    std::int64_t rated_at = 0;
    if (!board.database
             .query("SELECT name, rating, deviation, volatility, rated_at, matches FROM ratings"
                    " JOIN players ON id = player WHERE size = ? AND win = ? AND player = ?",
                    board.size, board.win, player)
             .next(standing.name, rating.value, rating.deviation, rating.volatility, rated_at,
                   standing.matches)) {
        return std::nullopt;
    }
    rating = after_idling(rating, board.now - rated_at);
    standing.rating = rounded(rating.value);
    standing.deviation = rounded(rating.deviation);
    standing.provisional = rating.is_provisional();
    return standing;
}

// Counting takes a step for each row, so below the starting rating it counts those behind instead.
std::int64_t rank_of(const BoardRatings& board, PlayerKey player, bool is_in_lower_half) {
    const char* sql =
        is_in_lower_half
            ? "SELECT (SELECT count(*) FROM ratings WHERE size = ?1 AND win = ?2 AND hidden = 0"
              " AND rating < own.rating) + (SELECT count(*) FROM ratings WHERE size = ?1 AND win = ?2"
              " AND hidden = 0 AND rating = own.rating AND player > ?3)"
              " FROM ratings own WHERE size = ?1 AND win = ?2 AND player = ?3"
            : "SELECT (SELECT count(*) FROM ratings WHERE size = ?1 AND win = ?2 AND hidden = 0"
              " AND rating > own.rating) + (SELECT count(*) FROM ratings WHERE size = ?1 AND win = ?2"
              " AND hidden = 0 AND rating = own.rating AND player < ?3)"
              " FROM ratings own WHERE size = ?1 AND win = ?2 AND player = ?3";
    const std::int64_t count =
        board.database.value<std::int64_t>(sql, board.size, board.win, player).value_or(0);
    return is_in_lower_half ? length_of(board) - count : count + 1;
}

}  // namespace

// The page is found in the index alone, so that skipped rows cost no look-ups.
std::vector<Standing> BoardRatings::page(const request::Page& page) const {
    const Walk walk(page, length_of(*this));
    const char* sql = walk.is_backwards
                          ? "SELECT player FROM ratings WHERE size = ? AND win = ? AND hidden = 0"
                            " ORDER BY rating, player DESC LIMIT ? OFFSET ?"
                          : "SELECT player FROM ratings WHERE size = ? AND win = ? AND hidden = 0"
                            " ORDER BY rating DESC, player LIMIT ? OFFSET ?";
    auto players = database.query(sql, size, win, walk.limit, walk.offset);
    std::vector<Standing> standings;
    for (PlayerKey player = 0; players.next(player);) {
        standings.push_back(read_standing(*this, player).value_or(Standing()));
    }
    walk.put_in_order(standings);
    for (std::int64_t rank = page.offset; Standing & standing : standings) {
        standing.rank = ++rank;
    }
    return standings;
}

std::optional<Standing> BoardRatings::standing_of(PlayerKey player) const {
    auto standing = read_standing(*this, player);
    if (standing) {
        standing->rank = rank_of(*this, player, standing->rating < Rating().value);
    }
    return standing;
}

// From the player's last 500 matches at most, however few of those were rated on this board.
std::vector<double> BoardRatings::trend_of(PlayerKey player) const {
    auto changes = database.query(
        "SELECT before, after FROM (SELECT id, 0 AS seat FROM matches WHERE player1 = ?1 AND reason IS NOT "
        "NULL UNION ALL"
        " SELECT id, 1 FROM matches WHERE player2 = ?1 AND reason IS NOT NULL ORDER BY id DESC LIMIT 500) AS "
        "own"
        " CROSS JOIN matches USING (id) CROSS JOIN rating_changes ON match_id = id AND rating_changes.seat = "
        "own.seat"
        " WHERE size = ?2 AND win = ?3 ORDER BY id DESC LIMIT 30",
        player, size, win);
    std::vector<double> trend;
    double before = 0;
    for (double after = 0; changes.next(before, after);) {
        trend.push_back(rounded(after));
    }
    if (!trend.empty()) {
        trend.push_back(rounded(before));
    }
    return {trend.rbegin(), trend.rend()};
}

}  // namespace ttt
