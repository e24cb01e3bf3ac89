#include "server/storage/standings.hpp"

#include <cmath>

#include "server/core/glicko.hpp"

namespace ttt {
namespace {

using sqlite::Database;

// What a match's row says of who played it, and on what.
struct Fixture {
    std::array<PlayerKey, 2> players{};
    Symbol player1_symbol = Symbol::x;
    Opponent opponent = Opponent::anyone;
    int size = 3;
    int win = 3;

    Fixture(Database& database, MatchKey match) {
        database
            .query("SELECT player1, player2, player1_symbol, opponent, size, win FROM matches WHERE id = ?",
                   match)
            .next(players[0], players[1], player1_symbol, opponent, size, win);
    }

    Symbol symbol_of(Seat seat) const { return seat == 0 ? player1_symbol : other(player1_symbol); }
};

double rounded(double points) {
    return std::round(points * 100) / 100;
}

void count_for_player(Database& database, PlayerKey player, Symbol symbol, std::optional<Symbol> winner) {
    if (!database.value<Symbol>("SELECT symbol FROM players WHERE id = ?", player)) {
        database.run("UPDATE server SET player_count = player_count + 1");
    }
    database.run(
        "UPDATE players SET symbol = ?1, wins = wins + ?2, losses = losses + ?3, ties = ties + ?4,"
        " streak = (streak + 1) * ?2, best_streak = max(best_streak, streak + ?2) WHERE id = ?5",
        symbol, winner == symbol, winner == other(symbol), !winner, player);
}

Rating current_rating(Database& database, const Fixture& fixture, Seat seat, std::int64_t now) {
    Rating rating;
    std::int64_t rated_at = now;
    database
        .query(
            "SELECT rating, deviation, volatility, rated_at FROM ratings WHERE player = ? AND size = ? AND "
            "win = ?",
            fixture.players[seat], fixture.size, fixture.win)
        .next(rating.value, rating.deviation, rating.volatility, rated_at);
    return after_idling(rating, now - rated_at);
}

// From rows of name, rating, deviation, volatility, rated_at and matches.
std::vector<Standing> read_standings(sqlite::Rows rows, std::int64_t ranks_before, std::int64_t now) {
    std::vector<Standing> standings;
    std::string name;
    Rating rating;
    std::int64_t matches = 0;
    for (std::int64_t rated_at = 0;
         rows.next(name, rating.value, rating.deviation, rating.volatility, rated_at, matches);) {
        rating = after_idling(rating, now - rated_at);
        standings.push_back({++ranks_before, name, rounded(rating.value), rounded(rating.deviation),
                             rating.is_provisional(), matches});
    }
    return standings;
}

}  // namespace

void count_game(Database& database, MatchKey match, std::optional<Symbol> winner) {
    const Fixture fixture(database, match);
    const auto won = [&](Seat seat) { return winner == fixture.symbol_of(seat); };
    for (const Seat seat : {0, 1}) {
        count_for_player(database, fixture.players[seat], fixture.symbol_of(seat), winner);
    }
    database.run(
        "UPDATE server SET player1_wins = player1_wins + ?, player2_wins = player2_wins + ?, ties = ties + ?",
        won(0), won(1), !winner);
    const Seat elder = fixture.players[0] < fixture.players[1] ? 0 : 1;
    database.run(
        "INSERT INTO rivalries VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE"
        " SET elder_wins = elder_wins + ?3, younger_wins = younger_wins + ?4, ties = ties + ?5",
        fixture.players[elder], fixture.players[other_seat(elder)], won(elder), won(other_seat(elder)),
        !winner);
}

void rate_match(Database& database, const MatchEnded& ended) {
    const Fixture fixture(database, ended.match);
    if (!is_remote(fixture.opponent) || ended.outcome.reason == Reason::abort) {
        return;
    }
    const std::array before{current_rating(database, fixture, 0, ended.ended_at),
                            current_rating(database, fixture, 1, ended.ended_at)};
    for (const Seat seat : {0, 1}) {
        const double if_decided = ended.outcome.winner == fixture.symbol_of(seat) ? 1 : 0;
        const Encounter encounter{before[other_seat(seat)], ended.outcome.winner ? if_decided : 0.5};
        const Rating after = rated_after(before[seat], {&encounter, 1});
        database.run(
            "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, 1, (SELECT banned FROM players WHERE id "
            "= ?1))"
            " ON CONFLICT DO UPDATE SET rating = ?4, deviation = ?5, volatility = ?6, rated_at = ?7, matches "
            "= matches + 1",
            fixture.players[seat], fixture.size, fixture.win, after.value, after.deviation, after.volatility,
            ended.ended_at);
        database.run("INSERT INTO rating_changes VALUES (?, ?, ?, ?, ?)", ended.match, seat,
                     before[seat].value, after.value, after.is_provisional());
    }
}

Tally read_tally(Database& database, PlayerKey player, PlayerKey opponent) {
    Tally tally;
    database
        .query(
            "SELECT elder_wins, younger_wins, ties FROM rivalries WHERE elder = min(?1, ?2) AND younger = "
            "max(?1, ?2)",
            player, opponent)
        .next(tally.wins, tally.losses, tally.ties);
    return player < opponent ? tally : Tally{tally.losses, tally.wins, tally.ties};
}

std::optional<std::array<RatingChange, 2>> read_rating_changes(Database& database, MatchKey match) {
    std::array<RatingChange, 2> changes;
    auto rows = database.query(
        "SELECT round(before, 2), round(after, 2), provisional FROM rating_changes WHERE match_id = ? ORDER "
        "BY seat",
        match);
    for (RatingChange& change : changes) {
        if (!rows.next(change.before, change.after, change.provisional)) {
            return std::nullopt;
        }
    }
    return changes;
}

// The page is found in the index alone, so that skipped rows cost no look-ups.
std::vector<Standing> BoardRatings::page(const request::Page& page) const {
    return read_standings(
        database.query("SELECT name, rating, deviation, volatility, rated_at, matches FROM ratings JOIN "
                       "players ON id = player"
                       " WHERE +size = ?1 AND +win = ?2 AND player IN (SELECT player FROM ratings WHERE size "
                       "= ?1 AND win = ?2 AND NOT hidden"
                       " ORDER BY rating DESC, player LIMIT ?3 OFFSET ?4) ORDER BY rating DESC, player",
                       size, win, page.limit, page.offset),
        page.offset, now);
}

std::optional<Standing> BoardRatings::standing_of(PlayerKey player) const {
    const auto ahead = database.value<std::int64_t>(
        "SELECT (SELECT count(*) FROM ratings WHERE size = ?1 AND win = ?2 AND NOT hidden AND rating > "
        "own.rating)"
        " + (SELECT count(*) FROM ratings WHERE size = ?1 AND win = ?2 AND NOT hidden AND rating = "
        "own.rating AND player < "
        "?3)"
        " FROM ratings own WHERE size = ?1 AND win = ?2 AND player = ?3",
        size, win, player);
    if (!ahead) {
        return std::nullopt;
    }
    return read_standings(
               database.query("SELECT name, rating, deviation, volatility, rated_at, matches FROM ratings"
                              " JOIN players ON id = player WHERE size = ? AND win = ? AND player = ?",
                              size, win, player),
               *ahead, now)
        .at(0);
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
