#include "server/storage/sql/match_rows.hpp"

#include <algorithm>

#include "server/storage/packed_moves.hpp"
#include "server/storage/sql/learner_rows.hpp"

namespace ttt::server::sql {
namespace {

// A player has one local match in play at most. Another is damaged, or the core would know of it, and now
// stops being theirs.
void make_room(Database& database, MatchKey match) {
    database.run(
        "UPDATE live_matches SET local_player = NULL"
        " WHERE local_player = (SELECT player1 FROM matches WHERE id = ?1) AND NOT paused AND match_id != ?1",
        match);
}

}  // namespace

void MatchWriter::write(const MatchBegan& began) {
    const MatchSetup& setup = began.setup;
    const Terms& terms = setup.terms;
    const PlayerKey player1 = records_.player_key(setup.players[0]);
    const PlayerKey player2 = terms.has_guest() ? records_.guest_key(setup.players[1], player1)
                                                : records_.player_key(setup.players[1]);
    insert(database_, "matches", [&](auto column) {
        column("id", setup.key);
        match_columns(column, setup);
        column("player1", player1);
        column("player2", player2);
        column("openings", packed(setup.openings));
        column("tournament", terms.is_in_tournament() ? std::optional(terms.tournament) : std::nullopt);
    });
    if (terms.is_local()) {
        make_room(database_, setup.key);
    }
    database_.run("INSERT INTO live_matches (match_id, local_player, moves) VALUES (?, ?, ?)", setup.key,
                  terms.is_local() ? std::optional(player1) : std::nullopt, packed(setup.opening(1)));
    records_.expect_match(setup, {player1, player2});
}

void MatchWriter::write(const RoundChanged& changed) {
    const auto& [moves, outcome, times, is_agreed, note, choice] = changed.round;
    changes_.push_back({changed.match, outcome ? nullptr : &changed.round});
    if (!outcome) {
        return;
    }
    database_.run(
        "INSERT INTO rounds (match_id, number, moves, times, winner, reason, agreed, note, head_to_head,"
        " choice, player1_held) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        changed.match, changed.number, packed(moves), packed(times), outcome->winner, outcome->reason,
        is_agreed, note, changed.credit.head_to_head, packed(choice), changed.sides.player1_symbol);
    records_.add_round(changed.match, changed.sides, *outcome, changed.credit);
    if (changed.credit.is_victory && outcome->winner) {
        add_victory(database_, changed.match, changed.sides.seat_of(*outcome->winner));
    }
}

void MatchWriter::write(const NotesChanged& changed) {
    const auto& [is_assisted, moves_undone, is_paused, turn_ms, pause_number] = changed.notes;
    flush();
    if (!is_paused) {
        make_room(database_, changed.match);
    }
    database_.run(
        "UPDATE live_matches SET moves_undone = ?, paused = ?, turn_ms = ?, pause_number = ? WHERE match_id "
        "= ?",
        moves_undone, is_paused, turn_ms, pause_number, changed.match);
    database_.run("UPDATE matches SET assisted = ? WHERE id = ?", is_assisted, changed.match);
}

void MatchWriter::write(const MatchEnded& ended) {
    database_.run("DELETE FROM live_matches WHERE match_id = ?", ended.setup.key);
    database_.run(
        "UPDATE matches SET ended_at = ?, winner = ?, reason = ?, call_off = ?, rated = ?,"
        " player1_symbol = ? WHERE id = ?",
        ended.ended_at, ended.outcome.winner, ended.outcome.reason, ended.call_off,
        ended.setup.terms.is_rated, ended.sides.player1_symbol, ended.setup.key);
    records_.add_match(ended);
}

// Only each match's last change is written. A match that has ended has no row left to change.
void MatchWriter::flush() {
    std::ranges::reverse(changes_);
    std::ranges::stable_sort(changes_, {}, &RoundInPlay::match);
    changes_.erase(std::ranges::unique(changes_, {}, &RoundInPlay::match).begin(), changes_.end());
    const auto values_of_run = [&](std::size_t index) {
        const auto& [match, round] = changes_[index];
        return round != nullptr
                   ? values_of(packed(round->moves), packed(round->times), packed(round->choice), match)
                   : values_of(std::optional<Blob>(), Blob(), Blob(), match);
    };
    database_.execute_each(
        "UPDATE live_matches SET moves = ?, times = ?, choice = ?, turn_ms = 0 WHERE match_id = ?",
        changes_.size(), values_of_run);
    changes_.clear();
}

}  // namespace ttt::server::sql
