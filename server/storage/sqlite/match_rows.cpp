#include "server/storage/sqlite/match_rows.hpp"

#include "common/text.hpp"
#include "server/core/matches/match.hpp"
#include "server/storage/packed_moves.hpp"
#include "server/storage/sqlite/results.hpp"
#include "server/storage/sqlite/tournament_rows.hpp"

namespace ttt::sqlite {
namespace {

// A player has one local match in play and one set aside at most. Another in the same place is damaged, or
// the core would know of it, and now stops being theirs.
void make_room(Database& database, MatchKey match, bool is_paused) {
    database.run(
        "UPDATE live_matches SET local_player = NULL"
        " WHERE local_player = (SELECT player1 FROM matches WHERE id = ?1) AND paused = ?2 AND match_id != "
        "?1",
        match, is_paused);
}

struct MatchRows {
    StoredMatch match;
    std::array<bool, 2> banned{};
};

void read_heading(Database& database, MatchRows& rows) {
    StoredMatch& match = rows.match;
    MatchSetup& setup = match.setup;
    Settings& settings = setup.settings;
    Opponent opponent = Opponent::anyone;
    std::optional<Symbol> winner;
    std::optional<Reason> reason;
    Blob openings;
    std::optional<std::string> tournament;
    const bool is_whole =
        database
            .query(
                "SELECT public_id, opponent, rated, in_lobby, can_be_called_off, level, rounds, size, win,"
                " early_tie, move_seconds, one.name, one.name_key, two.name, two.name_key,"
                " player1_symbol, started_at, ended_at, winner, reason, one.banned, two.banned,"
                " clock_ms, increment_ms, second, openings, assisted, variant, tournament"
                " FROM matches LEFT JOIN players one ON one.id = player1"
                " LEFT JOIN players two ON two.id = player2"
                " WHERE matches.id = ?",
                setup.key)
            .next(setup.id, opponent, setup.terms.is_rated, setup.terms.is_listed,
                  setup.terms.can_be_called_off, settings.level, settings.rounds, settings.size, settings.win,
                  settings.early_tie, settings.move_seconds, setup.players[0].text, setup.players[0].key,
                  setup.players[1].text, setup.players[1].key, setup.player1_symbol, setup.started_at,
                  match.ended_at, winner, reason, rows.banned[0], rows.banned[1], settings.clock_ms,
                  settings.increment_ms, settings.second, openings, match.notes.is_assisted, settings.variant,
                  tournament);
    if (!is_whole || setup.players[0].key.empty() || setup.players[1].key.empty()) {
        throw DamagedRecord("its row, or that of a player, is missing");
    }
    setup.openings = unpacked_openings(openings);
    for (const Name& player : setup.players) {  // the computer's name has it
        if (const auto skill = skill_of(player)) {
            settings.strength = skill->strength;
        }
    }
    setup.terms.origin = usual_terms(opponent).origin;
    setup.terms.player2 = usual_terms(opponent).player2;
    if (tournament) {
        setup.terms =
            tournament_terms(*tournament, setup.players, setup.terms.is_rated, setup.terms.is_listed);
    }
    if (reason) {
        match.outcome = {winner, *reason};
    }
}

void read_rounds(Database& database, StoredMatch& match) {
    const MatchKey key = match.setup.key;
    auto rounds = database.query(
        "SELECT number, moves, times, winner, reason, agreed, note FROM rounds"
        " WHERE match_id = ? ORDER BY number",
        key);
    std::int64_t number = 0;
    Blob moves;
    Blob times;
    Round round;
    for (Outcome outcome;
         rounds.next(number, moves, times, outcome.winner, outcome.reason, round.is_agreed, round.note);) {
        match.rounds.push_back(
            {unpacked_moves(moves), outcome, unpacked_times(times), round.is_agreed, round.note});
        if (number != std::ssize(match.rounds)) {
            throw DamagedRecord("a round is missing");
        }
    }
    std::optional<Blob> live_moves;
    bool is_local = false;
    const bool is_live =
        database
            .query(
                "SELECT moves, times, local_player IS NOT NULL, moves_undone, paused, turn_ms"
                " FROM live_matches WHERE match_id = ?",
                key)
            .next(live_moves, times, is_local, match.notes.moves_undone, match.notes.is_paused,
                  match.notes.turn_ms);
    if (live_moves) {
        match.rounds.push_back({unpacked_moves(*live_moves), std::nullopt, unpacked_times(times)});
    }
    if (is_live == match.outcome.has_value()) {
        throw DamagedRecord("its row in live_matches should be there exactly until it has ended");
    }
    if (is_live && is_local != match.setup.terms.is_local()) {
        throw DamagedRecord(is_local ? "its local_player in live_matches should be NULL"
                                     : "it has no local_player in live_matches");
    }
}

MatchRows read_rows(Database& database, MatchKey key) {
    MatchRows rows{{.setup = {.key = key}}};
    try {
        read_heading(database, rows);
        read_rounds(database, rows.match);
        if (const auto flaw = flaw_in(rows.match)) {
            throw DamagedRecord(*flaw);
        }
    } catch (const DamagedRecord& damage) {
        throw DamagedRecord("match " + rows.match.setup.id + " (row " + std::to_string(key) +
                            ") is damaged: " + damage.what());
    }
    return rows;
}

}  // namespace

void write(Database& database, const MatchBegan& began) {
    const MatchSetup& setup = began.setup;
    const Settings& settings = setup.settings;
    const Terms& terms = setup.terms;
    const PlayerKey player1 = player_key(database, setup.players[0]);
    const PlayerKey player2 =
        player_key(database, setup.players[1],
                   terms.player2 == PlayerKind::guest ? std::optional(player1) : std::nullopt);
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
}

void write(Database& database, const RoundChanged& changed) {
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
    add_round_to_totals(database, changed.match, *outcome);
}

void write(Database& database, const NotesChanged& changed) {
    const auto& [is_assisted, moves_undone, is_paused, turn_ms] = changed.notes;
    make_room(database, changed.match, is_paused);
    database.run("UPDATE live_matches SET moves_undone = ?, paused = ?, turn_ms = ? WHERE match_id = ?",
                 moves_undone, is_paused, turn_ms, changed.match);
    database.run("UPDATE matches SET assisted = ? WHERE id = ?", is_assisted, changed.match);
}

void write(Database& database, const MatchEnded& ended) {
    database.run("DELETE FROM live_matches WHERE match_id = ?", ended.setup.key);
    database.run("UPDATE matches SET ended_at = ?, winner = ?, reason = ? WHERE id = ?", ended.ended_at,
                 ended.outcome.winner, ended.outcome.reason, ended.setup.key);
    add_match_to_ratings(database, ended);
}

Recovery read_recovery(Database& database) {
    Recovery recovery{printable(database.value<std::string>("SELECT id FROM server").value_or(""))};
    // A key is never used again, even if only a part of its match is left.
    for (const char* sql :
         {"SELECT max(id) FROM matches", "SELECT max(match_id) FROM rounds",
          "SELECT max(match_id) FROM live_matches", "SELECT max(match_id) FROM rating_changes"}) {
        const auto last = database.unless_damaged([&] { return database.value<MatchKey>(sql).value_or(0); });
        recovery.last_match_key = std::max(recovery.last_match_key, last.value_or(0));
    }
    database.unless_damaged([&] {
        auto live = database.query(
            "SELECT match_id FROM live_matches WHERE local_player IS NULL ORDER BY match_id DESC");
        for (MatchKey key = 0; live.next(key);) {
            if (auto match = database.unless_damaged([&] { return read_match(database, key); })) {
                recovery.remote_matches.push_back(std::move(*match));
            }
        }
        return true;
    });
    recovery.tournaments = read_unfinished_tournaments(database);
    return recovery;
}

std::optional<StoredMatch> read_local_match(Database& database, const Name& player, bool is_paused) {
    const auto read = [&]() -> std::optional<StoredMatch> {
        const auto key = database.value<MatchKey>(
            "SELECT match_id FROM players JOIN live_matches ON local_player = players.id WHERE name_key = ?"
            " AND paused = ?"
            " AND NOT EXISTS (SELECT * FROM matches WHERE matches.id = match_id AND player1 != local_player)",
            player.key, is_paused);
        return key ? std::optional(read_match(database, *key)) : std::nullopt;
    };
    return database.unless_damaged(read).value_or(std::nullopt);
}

std::optional<StoredMatch> find_match(Database& database, const std::string& id) {
    const auto key = database.value<MatchKey>("SELECT id FROM matches WHERE public_id = ?", id);
    return key ? std::optional(read_match(database, *key)) : std::nullopt;
}

StoredMatch read_match(Database& database, MatchKey key) {
    return read_rows(database, key).match;
}

MatchEntry read_match_entry(Database& database, MatchKey key) {
    const MatchRows rows = read_rows(database, key);
    return history_entry(rows.match, rows.banned);
}

}  // namespace ttt::sqlite
