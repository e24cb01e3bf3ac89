#include "server/storage/sqlite/standings.hpp"

#include "server/core/ratings/glicko.hpp"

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

void count_for_player(Database& database, PlayerKey player, Symbol symbol, std::optional<Symbol> winner) {
    if (!database.value<Symbol>("SELECT symbol FROM players WHERE id = ?", player)) {
        database.run("UPDATE server SET player_count = player_count + 1");
        database.run("UPDATE players SET listed = NOT banned WHERE id = ?", player);
    }
    // Setting `wins` rewrites its index, even to the same value.
    if (winner == symbol) {
        database.run(
            "UPDATE players SET symbol = ?, wins = wins + 1, streak = streak + 1,"
            " best_streak = max(best_streak, streak + 1) WHERE id = ?",
            symbol, player);
    } else {
        database.run(
            "UPDATE players SET symbol = ?, losses = losses + ?, ties = ties + ?, streak = 0 WHERE id = ?",
            symbol, winner.has_value(), !winner, player);
    }
}

// A player's first rated match on a board puts them on its leaderboard.
Rating current_rating(Database& database, const Fixture& fixture, Seat seat, std::int64_t now) {
    const PlayerKey player = fixture.players[seat];
    Rating rating;
    std::int64_t rated_at = now;
    if (!database
             .query("SELECT rating, deviation, volatility, rated_at FROM ratings"
                    " WHERE player = ? AND size = ? AND win = ?",
                    player, fixture.size, fixture.win)
             .next(rating.value, rating.deviation, rating.volatility, rated_at)) {
        const bool is_hidden =
            database.value<bool>("SELECT banned FROM players WHERE id = ?", player) == true;
        database.run("INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, 0, ?)", player, fixture.size,
                     fixture.win, rating.value, rating.deviation, rating.volatility, now, is_hidden);
        database.run(
            "INSERT INTO leaderboards VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET length = length + ?3",
            fixture.size, fixture.win, !is_hidden);
    }
    return after_idling(rating, now - rated_at);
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
            "UPDATE ratings SET rating = ?4, deviation = ?5, volatility = ?6, rated_at = ?7,"
            " matches = matches + 1 WHERE player = ?1 AND size = ?2 AND win = ?3",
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

}  // namespace ttt
