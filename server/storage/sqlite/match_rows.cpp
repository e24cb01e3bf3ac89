#include "server/storage/sqlite/match_rows.hpp"

#include "server/core/matches/match.hpp"
#include "server/storage/packed_moves.hpp"
#include "server/storage/sqlite/results.hpp"

namespace ttt::sqlite {
namespace {

void write(Database& database, const MatchBegan& began) {
    const MatchSetup& setup = began.setup;
    const Settings& settings = setup.settings;
    const Terms& terms = setup.terms;
    const PlayerKey player1 = player_key(database, setup.players[0]);
    const PlayerKey player2 =
        player_key(database, setup.players[1],
                   terms.player2 == PlayerKind::guest ? std::optional(player1) : std::nullopt);
    database.run(
        "INSERT INTO matches (id, public_id, opponent, rated, in_lobby, can_be_called_off, level, rounds, "
        "size, win,"
        " early_tie, move_seconds, player1, player2, player1_symbol, started_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        setup.key, setup.id, opponent_word(terms), terms.is_rated, terms.is_listed, terms.can_be_called_off,
        settings.level, settings.rounds, settings.size, settings.win, settings.early_tie,
        settings.move_seconds, player1, player2, setup.player1_symbol, setup.started_at);
    database.run("INSERT INTO live_matches (match_id, local_player, moves) VALUES (?, ?, x'')", setup.key,
                 terms.is_local() ? std::optional(player1) : std::nullopt);
}

void write(Database& database, const RoundChanged& changed) {
    const auto& [moves, outcome] = changed.round;
    if (!outcome) {
        database.run("UPDATE live_matches SET moves = ? WHERE match_id = ?", packed(moves), changed.match);
        return;
    }
    database.run("UPDATE live_matches SET moves = NULL WHERE match_id = ?", changed.match);
    database.run("INSERT INTO rounds (match_id, number, moves, winner, reason) VALUES (?, ?, ?, ?, ?)",
                 changed.match, changed.number, packed(moves), outcome->winner, outcome->reason);
    add_round_to_totals(database, changed.match, *outcome);
}

void write(Database& database, const MatchEnded& ended) {
    database.run("DELETE FROM live_matches WHERE match_id = ?", ended.setup.key);
    database.run("UPDATE matches SET ended_at = ?, winner = ?, reason = ? WHERE id = ?", ended.ended_at,
                 ended.outcome.winner, ended.outcome.reason, ended.setup.key);
    add_match_to_ratings(database, ended);
}

// A match's own row, with its players' names.
struct Heading {
    StoredMatch match;
    std::array<bool, 2> banned{};
};

Heading read_heading(Database& database, MatchKey key) {
    Heading heading{{.setup = {.key = key}}};
    StoredMatch& match = heading.match;
    MatchSetup& setup = match.setup;
    Settings& settings = setup.settings;
    Opponent opponent = Opponent::anyone;
    std::optional<Symbol> winner;
    std::optional<Reason> reason;
    database
        .query(
            "SELECT public_id, opponent, rated, in_lobby, can_be_called_off, level, rounds, size, win, "
            "early_tie,"
            " move_seconds, one.name, one.name_key, two.name, two.name_key, player1_symbol, started_at,"
            " ended_at, winner, reason, one.banned, two.banned"
            " FROM matches JOIN players one ON one.id = player1 JOIN players two ON two.id = player2"
            " WHERE matches.id = ?",
            key)
        .next(setup.id, opponent, setup.terms.is_rated, setup.terms.is_listed, setup.terms.can_be_called_off,
              settings.level, settings.rounds, settings.size, settings.win, settings.early_tie,
              settings.move_seconds, setup.players[0].text, setup.players[0].key, setup.players[1].text,
              setup.players[1].key, setup.player1_symbol, setup.started_at, match.ended_at, winner, reason,
              heading.banned[0], heading.banned[1]);
    setup.terms.origin = usual_terms(opponent).origin;
    setup.terms.player2 = usual_terms(opponent).player2;
    if (reason) {
        match.outcome = {winner, *reason};
    }
    return heading;
}

bool is_sound(const StoredMatch& match) {
    if (match.rounds.empty() || objection_to(match.setup.settings)) {
        return false;
    }
    for (int round = 1; round <= std::ssize(match.rounds); ++round) {
        if (!match.game(round)) {
            return false;
        }
    }
    return true;
}

StoredMatch with_rounds(Database& database, StoredMatch match) {
    const MatchKey key = match.setup.key;
    auto rounds =
        database.query("SELECT moves, winner, reason FROM rounds WHERE match_id = ? ORDER BY number", key);
    Blob moves;
    for (Outcome outcome; rounds.next(moves, outcome.winner, outcome.reason);) {
        match.rounds.push_back({unpacked(moves), outcome});
    }
    if (const auto live = database.value<Blob>("SELECT moves FROM live_matches WHERE match_id = ?", key)) {
        match.rounds.push_back({unpacked(*live)});
    }
    if (!is_sound(match)) {
        database.fail("it is damaged: match " + std::to_string(key) + " is not a possible one");
    }
    return match;
}

StoredMatch read_match(Database& database, MatchKey key) {
    return with_rounds(database, read_heading(database, key).match);
}

}  // namespace

void write_record(Database& database, const Record& record) {
    std::visit([&](const auto& typed) { write(database, typed); }, record);
}

Recovery read_recovery(Database& database) {
    Recovery recovery{database.value<std::string>("SELECT id FROM server").value_or(""),
                      database.value<MatchKey>("SELECT max(id) FROM matches").value_or(0)};
    auto live = database.query("SELECT match_id FROM live_matches WHERE local_player IS NULL");
    for (MatchKey key = 0; live.next(key);) {
        recovery.remote_matches.push_back(read_match(database, key));
    }
    return recovery;
}

std::optional<StoredMatch> read_local_match(Database& database, PlayerKey player) {
    const auto key =
        database.value<MatchKey>("SELECT match_id FROM live_matches WHERE local_player = ?", player);
    return key ? std::optional(read_match(database, *key)) : std::nullopt;
}

std::optional<StoredMatch> find_match(Database& database, const std::string& id) {
    const auto key = database.value<MatchKey>("SELECT id FROM matches WHERE public_id = ?", id);
    return key ? std::optional(read_match(database, *key)) : std::nullopt;
}

MatchEntry read_match_entry(Database& database, MatchKey key) {
    Heading heading = read_heading(database, key);
    return history_entry(with_rounds(database, std::move(heading.match)), heading.banned);
}

}  // namespace ttt::sqlite
