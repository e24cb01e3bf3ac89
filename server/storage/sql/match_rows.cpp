#include "server/storage/sql/match_rows.hpp"

#include "server/storage/packed_moves.hpp"

namespace ttt::sql {
namespace {

// A player has one local match in play and one set aside at most. Another in the same place is damaged, or
// the core would know of it, and now stops being theirs.
void make_room(Database& database, MatchKey match, bool is_paused) {
    database.run(
        "UPDATE live_matches SET local_player = NULL"
        " WHERE local_player = (SELECT player1 FROM matches WHERE id = ?1) AND paused = ?2"
        " AND match_id != ?1",
        match, is_paused);
}

}  // namespace

void write(Ledger& ledger, const MatchBegan& began) {
    Database& database = ledger.database();
    const MatchSetup& setup = began.setup;
    const Settings& settings = setup.settings;
    const Terms& terms = setup.terms;
    const PlayerKey player1 = ledger.player_key(setup.players[0]);
    const PlayerKey player2 = ledger.player_key(
        setup.players[1], terms.player2 == PlayerKind::guest ? std::optional(player1) : std::nullopt);
    database.run(
        "INSERT INTO matches (id, public_id, opponent, rated, in_lobby, can_be_called_off, level,"
        " rounds, size, win, early_tie, move_seconds, player1, player2, player1_symbol, started_at,"
        " clock_ms, increment_ms, second, openings, variant, tournament)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''))",
        setup.key, setup.id, opponent_word(terms), terms.is_rated, terms.is_listed, terms.can_be_called_off,
        settings.level, settings.rounds, settings.size, settings.win, settings.early_tie,
        settings.move_seconds, player1, player2, setup.player1_symbol, setup.started_at, settings.clock_ms,
        settings.increment_ms, settings.second, packed(setup.openings), settings.variant, terms.tournament);
    if (terms.is_local()) {
        make_room(database, setup.key, false);
    }
    database.run("INSERT INTO live_matches (match_id, local_player, moves) VALUES (?, ?, ?)", setup.key,
                 terms.is_local() ? std::optional(player1) : std::nullopt, packed(setup.opening(1)));
    ledger.expect_match(setup, {player1, player2});
}

void write(Ledger& ledger, const RoundChanged& changed) {
    Database& database = ledger.database();
    const auto& [moves, outcome, times, is_agreed, note] = changed.round;
    if (!outcome) {
        database.run("UPDATE live_matches SET moves = ?, times = ?, turn_ms = 0 WHERE match_id = ?",
                     packed(moves), packed(times), changed.match);
        return;
    }
    database.run("UPDATE live_matches SET moves = NULL, turn_ms = 0 WHERE match_id = ?", changed.match);
    database.run(
        "INSERT INTO rounds (match_id, number, moves, times, winner, reason, agreed, note)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        changed.match, changed.number, packed(moves), packed(times), outcome->winner, outcome->reason,
        is_agreed, note);
    ledger.add_round(changed.match, *outcome);
}

void write(Ledger& ledger, const NotesChanged& changed) {
    Database& database = ledger.database();
    const auto& [is_assisted, moves_undone, is_paused, turn_ms] = changed.notes;
    make_room(database, changed.match, is_paused);
    database.run("UPDATE live_matches SET moves_undone = ?, paused = ?, turn_ms = ? WHERE match_id = ?",
                 moves_undone, is_paused, turn_ms, changed.match);
    database.run("UPDATE matches SET assisted = ? WHERE id = ?", is_assisted, changed.match);
}

void write(Ledger& ledger, const MatchEnded& ended) {
    Database& database = ledger.database();
    database.run("DELETE FROM live_matches WHERE match_id = ?", ended.setup.key);
    database.run("UPDATE matches SET ended_at = ?, winner = ?, reason = ? WHERE id = ?", ended.ended_at,
                 ended.outcome.winner, ended.outcome.reason, ended.setup.key);
    ledger.add_match(ended);
}

}  // namespace ttt::sql
