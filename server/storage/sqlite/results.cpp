#include "server/storage/sqlite/results.hpp"

#include "server/core/ratings/totals.hpp"
#include "server/storage/sqlite/rating_rows.hpp"

namespace ttt::sqlite {
namespace {

// What a match's row says of who played it.
struct Sides {
    std::array<PlayerKey, 2> players{};
    Symbol player1_symbol = Symbol::x;

    Sides(Database& database, MatchKey match) {
        bool player1_is_x = true;
        database.query("SELECT player1, player2, player1_symbol = 'X' FROM matches WHERE id = ?", match)
            .next(players[0], players[1], player1_is_x);
        player1_symbol = player1_is_x ? Symbol::x : Symbol::o;
    }
};

void add_to_player(Database& database, PlayerKey player, const Outcome& outcome, Symbol held) {
    Totals before;
    bool has_played = false;
    database
        .query("SELECT symbol IS NOT NULL, wins, losses, ties, streak, best_streak FROM players WHERE id = ?",
               player)
        .next(has_played, before.tally.wins, before.tally.losses, before.tally.ties, before.streak,
              before.best_streak);
    const Totals after = after_game(before, outcome, held);
    database.run(
        "UPDATE players SET symbol = ?, losses = ?, ties = ?, streak = ?, best_streak = ? WHERE id = ?",
        after.symbol, after.tally.losses, after.tally.ties, after.streak, after.best_streak, player);
    // Setting either of these columns rewrites an index, even to the same value.
    if (after.tally.wins != before.tally.wins) {
        database.run("UPDATE players SET wins = ? WHERE id = ?", after.tally.wins, player);
    }
    if (!has_played) {
        database.run("UPDATE players SET listed = NOT banned WHERE id = ?", player);
        database.run("UPDATE server SET player_count = min(player_count, 1 << 60) + 1");
    }
}

std::optional<std::array<RatingChange, 2>> read_rating_changes(Database& database, MatchKey match) {
    std::array<RatingChange, 2> changes;
    auto rows = database.query(
        "SELECT before, after, provisional FROM rating_changes WHERE match_id = ? ORDER BY seat", match);
    for (RatingChange& change : changes) {
        if (!rows.next(change.before, change.after, change.provisional)) {
            return std::nullopt;
        }
        change = rounded(change);
    }
    return changes;
}

}  // namespace

void add_round_to_totals(Database& database, MatchKey match, const Outcome& outcome) {
    if (!is_counted(outcome)) {
        return;
    }
    const Sides sides(database, match);
    const auto [one, two] = sides.players;
    add_to_player(database, one, outcome, sides.player1_symbol);
    add_to_player(database, two, outcome, other(sides.player1_symbol));
    const Tally of_one = tally_of(outcome, sides.player1_symbol);
    database.run(
        "UPDATE server SET player1_wins = min(player1_wins, 1 << 60) + ?,"
        " player2_wins = min(player2_wins, 1 << 60) + ?, ties = min(ties, 1 << 60) + ?",
        of_one.wins, of_one.losses, of_one.ties);
    const Tally of_elder = one < two ? of_one : of_one.reversed();
    database.run(
        "INSERT INTO rivalries VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE"
        " SET elder_wins = min(elder_wins, 1 << 60) + ?3, younger_wins = min(younger_wins, 1 << 60) + ?4,"
        " ties = min(ties, 1 << 60) + ?5",
        std::min(one, two), std::max(one, two), of_elder.wins, of_elder.losses, of_elder.ties);
}

void add_match_to_ratings(Database& database, const MatchEnded& ended) {
    if (!ended.setup.terms.is_rated || !is_counted(ended.outcome)) {
        return;
    }
    const Sides sides(database, ended.setup.key);
    const RatingRows ratings{database, ended.setup.settings.category()};
    const auto before = [&](Seat seat) {  // One that is damaged starts afresh.
        const auto read = [&] { return ratings.read(sides.players[seat]).value_or(PlayerRating()); };
        return database.unless_damaged(read).value_or(PlayerRating());
    };
    const auto updates = rate_match({before(0), before(1)}, ended);
    for (const Seat seat : {0, 1}) {
        const auto& [after, change] = updates[seat];
        ratings.write(sides.players[seat], after);
        database.run("REPLACE INTO rating_changes VALUES (?, ?, ?, ?, ?)", ended.setup.key, seat,
                     change.before, change.after, change.provisional);
    }
}

Tally read_tally(Database& database, PlayerKey player, PlayerKey opponent) {
    Tally of_elder;
    database
        .query("SELECT elder_wins, younger_wins, ties FROM rivalries WHERE elder = ? AND younger = ?",
               std::min(player, opponent), std::max(player, opponent))
        .next(of_elder.wins, of_elder.losses, of_elder.ties);
    return player < opponent ? of_elder : of_elder.reversed();
}

std::optional<Summary> read_summary(Database& database, const std::string& id) {
    MatchKey key = 0;
    PlayerKey player1 = 0;
    PlayerKey player2 = 0;
    if (!database.query("SELECT id, player1, player2 FROM matches WHERE public_id = ?", id)
             .next(key, player1, player2)) {
        return std::nullopt;
    }
    try {
        return Summary{read_tally(database, player1, player2), read_rating_changes(database, key)};
    } catch (const DamagedRecord& damage) {
        throw DamagedRecord("the summary of match " + id + " is damaged: " + damage.what());
    }
}

}  // namespace ttt::sqlite
