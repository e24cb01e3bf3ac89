#pragma once

#include <array>
#include <optional>

#include "protocol/error.hpp"
#include "protocol/listings.hpp"
#include "protocol/state.hpp"
#include "server/core/records.hpp"

namespace ttt {

// The rules of a match: rounds, turns and score. It knows nothing of connections or clocks.
class Match {
public:
    explicit Match(MatchSetup setup);
    explicit Match(const StoredMatch& stored);

    const MatchSetup& setup() const { return setup_; }
    const Game& game() const { return game_; }
    Round round() const { return {game_.moves(), game_.outcome()}; }
    int round_number() const { return round_number_; }
    int ply() const { return ply_; }
    const std::optional<Outcome>& outcome() const { return outcome_; }
    bool in_round() const { return !game_.outcome(); }

    // Between rounds, the seat that will move first.
    Seat seat_to_move() const;

    std::optional<Error> objection_to_move(Seat seat, Position cell) const;

    // There must be no objection to it.
    void play(Position cell);

    // Only between rounds.
    void begin_next_round();

    Outcome outcome_by_score() const;

    // A loss, unless it comes early enough to call the match off.
    Outcome outcome_of_forfeit(Seat loser, Reason reason) const;

    // Ends the match, and the round if one is in progress.
    void cut_short(Outcome outcome);

    // With nobody connected and no clock running.
    State state() const;
    MatchEntry entry() const;

private:
    void add_to_score(const std::optional<Outcome>& of_round);

    MatchSetup setup_;
    Game game_;
    int round_number_ = 1;
    int ply_ = 0;
    std::array<int, 2> scores_{};
    std::optional<Outcome> outcome_;
};

// How lists show a stored match, given which of its players are banned.
MatchEntry history_entry(const StoredMatch& stored, std::array<bool, 2> banned);

}  // namespace ttt
