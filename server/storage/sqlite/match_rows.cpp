#include "server/storage/sqlite/match_rows.hpp"

#include "server/storage/sqlite/standings.hpp"

namespace ttt {
namespace {

using sqlite::Blob;
using sqlite::Database;

Blob packed(const std::vector<Position>& moves) {
    Blob bytes;
    bytes.reserve(moves.size());
    for (const Position cell : moves) {
        bytes.push_back(static_cast<std::uint8_t>((cell.row * 16) + cell.col));
    }
    return bytes;
}

std::vector<Position> unpacked(const Blob& bytes) {
    std::vector<Position> moves;
    moves.reserve(bytes.size());
    for (const std::uint8_t byte : bytes) {
        moves.push_back({byte / 16, byte % 16});
    }
    return moves;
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

// A guest gets a row with their first match. Their host may have been banned an instant ago.
PlayerKey player_key(Database& database, const Name& name, std::optional<PlayerKey> host = std::nullopt) {
    if (const auto key = database.value<PlayerKey>("SELECT id FROM players WHERE name_key = ?", name.key)) {
        return *key;
    }
    database.run(
        "INSERT INTO players (name, name_key, banned)"
        " VALUES (?, ?, EXISTS (SELECT * FROM players WHERE id = ? AND banned))",
        name.text, name.key, host);
    return database.last_row_id();
}

void write(Database& database, const MatchBegan& began) {
    const MatchSetup& setup = began.setup;
    const Settings& settings = setup.settings;
    const PlayerKey player1 = player_key(database, setup.players[0]);
    const PlayerKey player2 =
        player_key(database, setup.players[1],
                   setup.opponent == Opponent::guest ? std::optional(player1) : std::nullopt);
    database.run(
        "INSERT INTO matches (id, public_id, opponent, level, rounds, size, win, early_tie, move_seconds,"
        " player1, player2, player1_symbol, started_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        setup.key, setup.id, setup.opponent, settings.level, settings.rounds, settings.size, settings.win,
        settings.early_tie, settings.move_seconds, player1, player2, setup.player1_symbol, setup.started_at);
    database.run("INSERT INTO live_matches (match_id, local_player, moves) VALUES (?, ?, x'')", setup.key,
                 is_remote(setup.opponent) ? std::nullopt : std::optional(player1));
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
    if (outcome->reason != Reason::abort) {
        count_game(database, changed.match, outcome->winner);
    }
}

void write(Database& database, const MatchEnded& ended) {
    database.run("DELETE FROM live_matches WHERE match_id = ?", ended.match);
    database.run("UPDATE matches SET ended_at = ?, winner = ?, reason = ? WHERE id = ?", ended.ended_at,
                 ended.outcome.winner, ended.outcome.reason, ended.match);
    rate_match(database, ended);
}

// All but the rounds.
struct Heading {
    StoredMatch match;
    std::array<bool, 2> banned{};
};

Heading read_heading(Database& database, MatchKey key) {
    Heading heading{{.setup = {.key = key}}};
    StoredMatch& match = heading.match;
    MatchSetup& setup = match.setup;
    Settings& settings = setup.settings;
    std::optional<Symbol> winner;
    std::optional<Reason> reason;
    database
        .query(
            "SELECT public_id, opponent, level, rounds, size, win, early_tie, move_seconds,"
            " one.name, one.name_key, two.name, two.name_key, player1_symbol, started_at, ended_at,"
            " winner, reason, one.banned, two.banned"
            " FROM matches JOIN players one ON one.id = player1 JOIN players two ON two.id = player2"
            " WHERE matches.id = ?",
            key)
        .next(setup.id, setup.opponent, settings.level, settings.rounds, settings.size, settings.win,
              settings.early_tie, settings.move_seconds, setup.players[0].text, setup.players[0].key,
              setup.players[1].text, setup.players[1].key, setup.player1_symbol, setup.started_at,
              match.ended_at, winner, reason, heading.banned[0], heading.banned[1]);
    if (reason) {
        match.outcome = {winner, *reason};
    }
    return heading;
}

}  // namespace

void write_record(Database& database, const Record& record) {
    std::visit([&](const auto& typed) { write(database, typed); }, record);
}

MatchEntry read_match_entry(Database& database, MatchKey key) {
    const auto [match, banned] = read_heading(database, key);
    const MatchSetup& setup = match.setup;
    MatchEntry entry{setup.id, setup.opponent, setup.settings, {}, match.outcome, match.ended_at};
    std::array<int, 2> scores{};
    database
        .query("SELECT sum(winner = ?), sum(winner = ?) FROM rounds WHERE match_id = ?", setup.symbol_of(0),
               setup.symbol_of(1), key)
        .next(scores[0], scores[1]);
    for (const Seat seat : {0, 1}) {
        entry.players[seat] = {banned[seat] ? "(banned)" : setup.players[seat].text, setup.symbol_of(seat),
                               scores[seat]};
    }
    return entry;
}

StoredMatch read_match(Database& database, MatchKey key) {
    StoredMatch match = read_heading(database, key).match;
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

}  // namespace ttt
