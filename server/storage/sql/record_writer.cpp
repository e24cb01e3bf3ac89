#include "server/storage/sql/record_writer.hpp"

namespace ttt::server::sql {

RecordWriter::RecordWriter(Database& database)
    : database_(database),
      keys_([this](const std::string& name_key) { return ask_for_player_key(database_, name_key); },
            [](const std::string&, Rows rows) { return rows.value<PlayerKey>(); }),
      players_(
          [this](MatchKey match) {
              return database_.query("SELECT player1, player2 FROM matches WHERE id = ?", match);
          },
          [](MatchKey, Rows rows) {
              Players players{};
              rows.next(players[0], players[1]);
              return players;
          }),
      totals_(
          [this](PlayerKey player) {
              return database_.query(
                  "SELECT symbol IS NOT NULL, wins, losses, ties, streak, best_streak"
                  " FROM players WHERE id = ?",
                  player);
          },
          [](PlayerKey, Rows rows) {
              PlayerTotals player;
              auto& [symbol, tally, streak, best_streak] = player.totals;
              rows.next(player.has_played, tally.wins, tally.losses, tally.ties, streak, best_streak);
              return player;
          }),
      ratings_([this](const RatingKey& key) { return ratings_in(key.second).ask(key.first); },
               [this](const RatingKey& key, Rows rows) { return read_rating(key, std::move(rows)); }) {}

PlayerKey RecordWriter::player_key(const Name& name) {
    if (!keys_[name.key]) {
        keys_.erase(name.key);
        add_player(database_, name, {});
    }
    return keys_[name.key].value_or(0);
}

// A guest's name follows from the host's row, since the host may have been renamed or deleted a moment ago.
// So the commit that begins a guest's match waits for two reads.
PlayerKey RecordWriter::guest_key(const Name& guest, PlayerKey host) {
    const Name hosts = read_name(database_, host);
    const Name name = hosts.text == deleted_name ? Name{deleted_name, hosts.key + " guest"}
                                                 : guest_name({guests_own_name(guest.text)}, hosts);
    if (const auto key = find_player(database_, name)) {
        return *key;
    }
    add_player(database_, name, {.host = host});
    return find_player(database_, name).value_or(0);
}

void RecordWriter::expect_player(const Name& name, std::optional<PlayerKey> key) {
    if (!database_.is_remote()) {
        return;
    }
    if (key) {
        keys_.put(name.key, key);
    } else {
        keys_.erase(name.key);  // the cached key may be a deleted player's
        keys_.look_ahead(name.key);
    }
}

void RecordWriter::expect_match(const MatchSetup& setup, const std::array<PlayerKey, 2>& players) {
    if (!database_.is_remote()) {
        return;
    }
    players_.put(setup.key, players);
    for (const PlayerKey player : players) {
        totals_.look_ahead(player);
        if (setup.terms.is_rated) {
            ratings_.look_ahead({player, setup.settings.category()});
        }
    }
}

void RecordWriter::expect_matches(const std::vector<StoredMatch>& matches) {
    if (!database_.is_remote()) {
        return;
    }
    for (const StoredMatch& match : matches) {
        players_.look_ahead(match.setup.key);
    }
    for (const StoredMatch& match : matches) {
        expect_match(match.setup, Players(players_[match.setup.key]));
    }
}

void RecordWriter::add_round(MatchKey match, Sides sides, const Outcome& outcome, const RoundCredit& credit) {
    if (!credit.totals) {
        return;
    }
    const auto [one, two] = players_[match];
    add_to_player(one, outcome, sides.player1_symbol, credit.streaks[0]);
    add_to_player(two, outcome, other(sides.player1_symbol), credit.streaks[1]);
    const Tally of_one = tally_of(outcome, sides.player1_symbol);
    games_of_player1_ += of_one;
    if (!credit.head_to_head) {
        return;
    }
    const Tally of_elder = one < two ? of_one : of_one.reversed();
    database_.run(
        "INSERT INTO rivalries VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (elder, younger) DO UPDATE"
        " SET elder_wins = plus(rivalries.elder_wins, ?3), younger_wins = plus(rivalries.younger_wins, ?4),"
        " ties = plus(rivalries.ties, ?5)",
        std::min(one, two), std::max(one, two), of_elder.wins, of_elder.losses, of_elder.ties);
}

void RecordWriter::add_to_player(PlayerKey player, const Outcome& outcome, Symbol held,
                                 bool counts_for_streak) {
    PlayerTotals& known = totals_[player];
    const Totals after = after_game(known.totals, outcome, held, counts_for_streak);
    database_.run(
        "UPDATE players SET symbol = ?, losses = ?, ties = ?, streak = ?, best_streak = ? WHERE id = ?",
        after.symbol, after.tally.losses, after.tally.ties, after.streak, after.best_streak, player);
    // In SQLite, setting either of these columns rewrites an index, even to the same value.
    if (after.tally.wins != known.totals.tally.wins) {
        database_.run("UPDATE players SET wins = ? WHERE id = ?", after.tally.wins, player);
    }
    if (!known.has_played) {
        database_.run("UPDATE players SET listed = NOT banned WHERE id = ?", player);
        ++first_games_;
    }
    known = {after, true};
}

void RecordWriter::add_match(const MatchEnded& ended) {
    if (ended.changes_ratings()) {
        const std::array players = players_[ended.setup.key];
        const Category category = ended.setup.settings.category();
        const std::array before{ratings_[{players[0], category}], ratings_[{players[1], category}]};
        const auto updates = rate_match({before[0].rated, before[1].rated}, ended);
        for (const Seat seat : both_seats) {
            const auto& [after, change] = updates[seat];
            const RatingRows rows = ratings_in(category);
            before[seat].has_row ? rows.update(players[seat], after) : rows.add(players[seat], after);
            ratings_.put({players[seat], category}, {after, true});
            database_.run(
                "INSERT INTO rating_changes VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (match_id, seat)"
                " DO UPDATE SET before = ?3, after = ?4, provisional = ?5",
                ended.setup.key, int{seat}, change.before, change.after, change.provisional);
        }
    }
    players_.erase(ended.setup.key);
}

void RecordWriter::write_server_totals() {
    if (const Tally games = std::exchange(games_of_player1_, {}); games != Tally()) {
        database_.run(
            "UPDATE server SET player1_wins = plus(player1_wins, ?), player2_wins = plus(player2_wins, ?),"
            " ties = plus(ties, ?), player_count = plus(player_count, ?)",
            games.wins, games.losses, games.ties, std::exchange(first_games_, 0));
    }
}

// A local database answers at once, so keys and ratings, which are needed only once a match, aren't worth
// caching.
void RecordWriter::committed() {
    players_.settle();
    totals_.settle();
    if (database_.is_remote()) {
        keys_.settle();
        ratings_.settle();
    } else {
        keys_.clear();
        ratings_.clear();
        season_.reset();
    }
}

void RecordWriter::forget() {
    keys_.clear();
    players_.clear();
    totals_.clear();
    ratings_.clear();
    season_.reset();
    games_of_player1_ = {};
    first_games_ = 0;
}

RatingRows RecordWriter::ratings_in(Category category) {
    if (!season_) {
        season_ = current_season(database_);
    }
    return {database_, category, *season_};
}

// A damaged rating starts afresh.
RecordWriter::StoredRating RecordWriter::read_rating(const RatingKey& key, Rows rows) {
    const auto read = [&] {
        const auto rated = ratings_in(key.second).read(key.first, std::move(rows));
        return StoredRating{rated.value_or(PlayerRating()), rated.has_value()};
    };
    return database_.unless_damaged(read).value_or(StoredRating{.has_row = true});
}

}  // namespace ttt::server::sql
