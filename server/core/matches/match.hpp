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
    const Board& board() const { return board_; }
    const Round& round() const { return round_; }
    int round_number() const { return round_number_; }
    int ply() const { return ply_; }
    const std::optional<Outcome>& outcome() const { return outcome_; }
    bool in_round() const { return !round_.outcome; }

    // Between rounds, the seat that will move first.
    Seat seat_to_move() const;

    std::optional<Error> objection_to_move(Seat seat, Position cell) const;

    // There must be no objection to it.
    void play(Position cell);

    // Only between rounds.
    void begin_next_round();

    // Loses the match, and the round if one is in progress. Before the second move it aborts instead.
    void forfeit(Seat loser, Reason reason);
    void abort();

    // With nobody connected and no clock running.
    State state() const;
    MatchEntry entry() const;

private:
    Symbol symbol_to_move() const;
    void place(Position cell);
    void end_round(Outcome outcome);
    void cut_short(Outcome outcome);

    MatchSetup setup_;
    Board board_;
    Round round_;
    int round_number_ = 1;
    int ply_ = 0;
    std::array<int, 2> scores_{};
    std::optional<Outcome> outcome_;
};

RoundResult round_result(const Board& final_board, Outcome outcome);

}  // namespace ttt
