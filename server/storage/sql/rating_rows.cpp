#include "server/storage/sql/rating_rows.hpp"

#include "server/storage/sql/page_scan.hpp"

namespace ttt::server::sql {
namespace {

// In `query` and `write`, a statement's first four parameters are the category and the season.
Rows query(const RatingRows& rows, const char* sql, const auto&... values) {
    return rows.database.query(sql, rows.category.variant, rows.category.size, rows.category.win, rows.season,
                               values...);
}

void write(const RatingRows& rows, const char* sql, PlayerKey player, const PlayerRating& rated) {
    rows.database.run(sql, rows.category.variant, rows.category.size, rows.category.win, rows.season, player,
                      rated.rating.value, rated.rating.deviation, rated.rating.volatility, rated.rated_at,
                      rated.matches);
}

struct LeaderboardRow {
    std::int64_t key = 0;
    std::int64_t length = 0;
};

LeaderboardRow leaderboard_of(const RatingRows& rows) {
    LeaderboardRow board;
    query(rows, "SELECT id, length FROM leaderboards WHERE (variant, size, win, season) = (?, ?, ?, ?)")
        .next(board.key, board.length);
    return board;
}

// Counting takes a step for each row, so below the starting rating the players behind are counted instead.
std::int64_t rank_of(const RatingRows& rows, PlayerKey player, double rating) {
    const bool is_in_lower_half = rating < Rating().value;
    const char* sql = is_in_lower_half ? R"sql(
WITH board AS NOT MATERIALIZED (SELECT * FROM ratings WHERE leaderboard = ?1 AND NOT hidden)
SELECT (SELECT count(*) FROM board WHERE rating < ?2) + (SELECT count(*) FROM board WHERE rating = ?2 AND player > ?3)
)sql"
                                       : R"sql(
WITH board AS NOT MATERIALIZED (SELECT * FROM ratings WHERE leaderboard = ?1 AND NOT hidden)
SELECT (SELECT count(*) FROM board WHERE rating > ?2) + (SELECT count(*) FROM board WHERE rating = ?2 AND player < ?3)
)sql";
    const LeaderboardRow board = leaderboard_of(rows);
    const std::int64_t count = rows.database.value<std::int64_t>(sql, board.key, rating, player).value_or(0);
    return is_in_lower_half ? board.length - count : count + 1;
}

// `labels` are filled from the columns that come before the rating's.
PlayerRating rating_in(const Rows& row, Category category, auto&... labels) {
    PlayerRating rated;
    auto& [rating, rated_at, matches] = rated;
    row.fill(labels..., rating.value, rating.deviation, rating.volatility, rated_at, matches);
    if (!rating.is_possible() || rated_at < 0 || matches < 1 || validate(category)) {
        throw DamagedRecord("its figures are impossible");
    }
    return rated;
}

DamagedRecord damaged_rating(const RatingRows& rows, PlayerKey player, const DamagedRecord& damage) {
    const auto name = rows.database.value<std::string>("SELECT name FROM players WHERE id = ?", player);
    return DamagedRecord("the rating of " + name.value_or("a lost player") + " (row " +
                         std::to_string(player) + ") on size " + std::to_string(rows.category.size) +
                         " is damaged: " + damage.what());
}

PageQueries standings_queries() {
    const std::string select = "SELECT player, name, rating, deviation, volatility, rated_at, matches FROM ";
    const auto skipping = [&](const char* order) {
        return select + "(SELECT player FROM ratings WHERE leaderboard = ?1 AND NOT hidden ORDER BY " +
               order +
               " LIMIT ?2 OFFSET ?3) AS page"
               " LEFT JOIN (SELECT * FROM ratings WHERE leaderboard = ?1) AS board USING (player)"
               " LEFT JOIN players ON id = player ORDER BY rating DESC, player";
    };
    return {select +
                "ratings LEFT JOIN players ON id = player WHERE leaderboard = ? AND NOT hidden"
                " ORDER BY rating DESC, player LIMIT ? OFFSET ?",
            skipping("rating DESC, player"), skipping("rating, player DESC")};
}

std::vector<Standing> standings_on(const RatingRows& ratings, const LeaderboardRow& board,
                                   const request::Page& page, std::int64_t now) {
    static const PageQueries queries = standings_queries();
    const PageScan scan(page, board.length);
    Rows rows = ratings.database.query(queries.along(scan), board.key, scan.limit, scan.offset);
    std::int64_t rank = page.offset;
    return rows.all([&](const Rows& row) {
        ++rank;
        PlayerKey player = 0;
        std::string name;
        try {
            const PlayerRating rated = rating_in(row, ratings.category, player, name);
            if (!is_possible_name(name)) {
                throw DamagedRecord("its player's name is impossible");
            }
            return standing_of(name, rank, rated, now);
        } catch (const DamagedRecord& damage) {
            throw damaged_rating(ratings, player, damage);
        }
    });
}

}  // namespace

Rows RatingRows::ask(PlayerKey player) const {
    return query(
        *this,
        "SELECT rating, deviation, volatility, rated_at, matches FROM leaderboards CROSS JOIN ratings"
        " WHERE leaderboard = id AND (variant, size, win, season, player) = (?, ?, ?, ?, ?)",
        player);
}

std::optional<PlayerRating> RatingRows::read(PlayerKey player, Rows asked) const try {
    return asked.step() ? std::optional(rating_in(asked, category)) : std::nullopt;
} catch (const DamagedRecord& damage) {
    throw damaged_rating(*this, player, damage);
}

// A new leaderboard doesn't take the number of one whose row is lost, if an index shows that it is in use.
void RatingRows::add(PlayerKey player, const PlayerRating& rated) const {
    database.run(R"sql(
INSERT INTO leaderboards (id, variant, size, win, season, length)
SELECT 1 + (SELECT coalesce(max(id), 0) FROM (SELECT max(id) AS id FROM leaderboards
                                              UNION ALL SELECT max(leaderboard) FROM ratings WHERE NOT hidden
                                              UNION ALL SELECT max(leaderboard) FROM ratings WHERE player = ?5) AS used),
       ?1, ?2, ?3, ?4, CASE WHEN banned THEN 0 ELSE 1 END FROM players WHERE id = ?5
ON CONFLICT (season, variant, size, win) DO UPDATE SET length = plus(leaderboards.length, excluded.length)
)sql",
                 category.variant, category.size, category.win, season, player);
    write(*this, R"sql(
INSERT INTO ratings (player, leaderboard, rating, deviation, volatility, rated_at, matches, hidden)
SELECT players.id, leaderboards.id, ?6, ?7, ?8, ?9, ?10, banned FROM players, leaderboards
WHERE (variant, size, win, season, players.id) = (?1, ?2, ?3, ?4, ?5)
)sql",
          player, rated);
}

void RatingRows::update(PlayerKey player, const PlayerRating& rated) const {
    write(*this, R"sql(
UPDATE ratings SET rating = ?6, deviation = ?7, volatility = ?8, rated_at = ?9, matches = ?10
WHERE player = ?5 AND leaderboard = (SELECT id FROM leaderboards WHERE (variant, size, win, season) = (?1, ?2, ?3, ?4))
)sql",
          player, rated);
}

std::vector<Standing> RatingRows::page(const request::Page& page, std::int64_t now) const {
    const LeaderboardRow board = leaderboard_of(*this);
    return filled_page(database, page, board.length,
                       [&](const request::Page& part) { return standings_on(*this, board, part, now); });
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

// The trend comes from the player's last 500 matches at most, however few of those were rated in this
// category. The latest rating changes are this season's.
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
    auto rows = database.query(
        "SELECT variant, size, win FROM ratings JOIN leaderboards ON id = leaderboard"
        " WHERE player = ? AND season = ?",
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

}  // namespace ttt::server::sql
