#include "server/storage/sql/rating_rows.hpp"

#include "server/storage/sql/walk.hpp"

namespace ttt::sql {
namespace {

// A statement's first four parameters are the category and the season.
Rows query(const RatingRows& rows, const char* sql, const auto&... values) {
    return rows.database.query(sql, rows.category.variant, rows.category.size, rows.category.win, rows.season,
                               values...);
}

void write(const RatingRows& rows, const char* sql, PlayerKey player, const PlayerRating& rated) {
    rows.database.run(sql, rows.category.variant, rows.category.size, rows.category.win, rows.season, player,
                      rated.rating.value, rated.rating.deviation, rated.rating.volatility, rated.rated_at,
                      rated.matches);
}

std::int64_t number_from(const RatingRows& rows, const char* sql, const auto&... values) {
    std::int64_t number = 0;
    query(rows, sql, values...).next(number);
    return number;
}

std::int64_t length_of(const RatingRows& rows) {
    return number_from(rows,
                       "SELECT length FROM leaderboards WHERE (variant, size, win, season) = (?, ?, ?, ?)");
}

// Counting takes a step for each row, so below the starting rating it counts those behind instead.
std::int64_t rank_of(const RatingRows& rows, PlayerKey player, double rating) {
    const bool is_in_lower_half = rating < Rating().value;
    const char* sql = is_in_lower_half ? R"sql(
WITH board AS NOT MATERIALIZED (SELECT * FROM ratings WHERE (variant, size, win, season, hidden) = (?, ?, ?, ?, FALSE))
SELECT (SELECT count(*) FROM board WHERE rating < ?6) + (SELECT count(*) FROM board WHERE rating = ?6 AND player > ?5)
)sql"
                                       : R"sql(
WITH board AS NOT MATERIALIZED (SELECT * FROM ratings WHERE (variant, size, win, season, hidden) = (?, ?, ?, ?, FALSE))
SELECT (SELECT count(*) FROM board WHERE rating > ?6) + (SELECT count(*) FROM board WHERE rating = ?6 AND player < ?5)
)sql";
    const std::int64_t count = number_from(rows, sql, player, rating);
    return is_in_lower_half ? length_of(rows) - count : count + 1;
}

// The page is found in the index alone, so that skipped rows cost no look-ups.
std::vector<Standing> standings_on(const RatingRows& ratings, const request::Page& page, std::int64_t length,
                                   std::int64_t now) {
    Database& database = ratings.database;
    const Walk walk(page, length);
    const char* sql = walk.is_backwards ? "SELECT player FROM ratings"
                                          " WHERE (variant, size, win, season, hidden) = (?, ?, ?, ?, FALSE)"
                                          " ORDER BY rating, player DESC LIMIT ? OFFSET ?"
                                        : "SELECT player FROM ratings"
                                          " WHERE (variant, size, win, season, hidden) = (?, ?, ?, ?, FALSE)"
                                          " ORDER BY rating DESC, player LIMIT ? OFFSET ?";
    std::vector<PlayerKey> players = query(ratings, sql, walk.limit, walk.offset).all<PlayerKey>();
    walk.put_in_order(players);
    std::vector<Standing> standings;
    std::int64_t rank = page.offset;
    const auto ask = [&](PlayerKey player) {
        return std::pair(ask_for_player(database, player), ratings.ask(player));
    };
    read_each(players, ask, [&](PlayerKey player, std::pair<Rows, Rows> asked) {
        ++rank;
        database.unless_damaged([&] {
            const std::string name = read_player(player, std::move(asked.first)).player.name;
            const auto rated = ratings.read(player, std::move(asked.second));
            standings.push_back(standing_of(name, rank, rated.value_or(PlayerRating()), now));
            return true;
        });
    });
    return standings;
}

}  // namespace

Rows RatingRows::ask(PlayerKey player) const {
    return query(*this,
                 "SELECT rating, deviation, volatility, rated_at, matches FROM ratings"
                 " WHERE (variant, size, win, season, player) = (?, ?, ?, ?, ?)",
                 player);
}

std::optional<PlayerRating> RatingRows::read(PlayerKey player, Rows asked) const {
    PlayerRating rated;
    auto& [rating, rated_at, matches] = rated;
    try {
        if (!asked.next(rating.value, rating.deviation, rating.volatility, rated_at, matches)) {
            return std::nullopt;
        }
        if (!rating.is_possible() || rated_at < 0 || matches < 1 || objection_to(category)) {
            throw DamagedRecord("its figures are impossible");
        }
    } catch (const DamagedRecord& damage) {
        const auto name = database.value<std::string>("SELECT name FROM players WHERE id = ?", player);
        throw DamagedRecord("the rating of " + name.value_or("a lost player") + " (row " +
                            std::to_string(player) + ") on size " + std::to_string(category.size) +
                            " is damaged: " + damage.what());
    }
    return rated;
}

void RatingRows::add(PlayerKey player, const PlayerRating& rated) const {
    write(*this,
          "INSERT INTO ratings SELECT id, ?4, ?1, ?2, ?3, ?6, ?7, ?8, ?9, ?10, banned FROM players WHERE id "
          "= ?5",
          player, rated);
    database.run(
        "INSERT INTO leaderboards SELECT ?, ?, ?, ?, CASE WHEN banned THEN 0 ELSE 1 END FROM players"
        " WHERE id = ? ON CONFLICT (season, variant, size, win)"
        " DO UPDATE SET length = plus(leaderboards.length, excluded.length)",
        season, category.variant, category.size, category.win, player);
}

void RatingRows::update(PlayerKey player, const PlayerRating& rated) const {
    write(*this,
          "UPDATE ratings SET rating = ?6, deviation = ?7, volatility = ?8, rated_at = ?9, matches = ?10"
          " WHERE (variant, size, win, season, player) = (?1, ?2, ?3, ?4, ?5)",
          player, rated);
}

std::vector<Standing> RatingRows::page(const request::Page& page, std::int64_t now) const {
    const std::int64_t length = length_of(*this);
    return filled_page(page, length,
                       [&](const request::Page& part) { return standings_on(*this, part, length, now); });
}

std::optional<Standing> RatingRows::standing(PlayerKey player, std::int64_t now) const {
    const auto read_standing = [&]() -> std::optional<Standing> {
        const auto rated = read(player);
        if (!rated) {
            return std::nullopt;
        }
        return standing_of(read_player(database, player).player.name,
                           rank_of(*this, player, rated->rating.value), *rated, now);
    };
    return database.unless_damaged(read_standing).value_or(std::nullopt);
}

// From the player's last 500 matches at most, however few of those were rated in this category. The
// latest are this season's.
std::vector<double> RatingRows::trend(PlayerKey player) const {
    const std::int64_t length =
        std::min<std::int64_t>(matches_in_trend, read(player).value_or(PlayerRating()).matches);
    auto rows = database.query(R"sql(
SELECT before, after
FROM (SELECT id, seat FROM (SELECT id, player1 AS player, 0 AS seat, reason FROM matches
                            UNION ALL SELECT id, player2, 1, reason FROM matches) AS seats
      WHERE player = ? AND reason IS NOT NULL ORDER BY id DESC LIMIT 500) AS own
     CROSS JOIN matches CROSS JOIN rating_changes
WHERE matches.id = own.id AND match_id = own.id AND rating_changes.seat = own.seat AND (variant, size, win) = (?, ?, ?)
ORDER BY own.id DESC LIMIT ?
)sql",
                               player, category.variant, category.size, category.win, length);
    std::vector<RatingChange> changes;
    for (RatingChange change; rows.next(change.before, change.after);) {
        changes.insert(changes.begin(), change);
    }
    return trend_of(changes);
}

std::vector<Category> rated_categories(Database& database, PlayerKey player, int season) {
    auto rows = database.query("SELECT variant, size, win FROM ratings WHERE player = ? AND season = ?",
                               player, season);
    std::vector<Category> categories;
    std::string variant;
    for (Category category; rows.next(variant, category.size, category.win);) {
        category.variant = enum_named<Variant>(variant).value_or(Variant::unknown);
        categories.push_back(category);
    }
    std::ranges::sort(categories);
    return categories;
}

int current_season(Database& database) {
    return database.value<int>("SELECT max(number) FROM seasons WHERE number BETWEEN 2 AND 1000000000")
        .value_or(1);
}

int begin_season(Database& database, const std::string& title, std::int64_t now) {
    const int number = current_season(database) + 1;
    database.run("INSERT INTO seasons VALUES (?, ?, ?)", number, title, now);
    return number;
}

}  // namespace ttt::sql
