#include "server/core/matches/match.hpp"

#include "common/game/rules.hpp"

namespace ttt {

Match::Match(MatchSetup setup)
    : setup_(std::move(setup)), board_(setup_.settings.size, setup_.settings.win) {}

Match::Match(const StoredMatch& stored) : Match(stored.setup) {
    for (const Round& round : stored.rounds) {
        if (!in_round()) {
            begin_next_round();
        }
        for (const Position cell : round.moves) {
            place(cell);
        }
        if (round.outcome) {
            end_round(*round.outcome);
        }
    }
    outcome_ = stored.outcome;
}

Seat Match::seat_to_move() const {
    return setup_.seat_of(in_round() ? symbol_to_move() : setup_.first_mover(round_number_ + 1));
}

std::optional<Error> Match::objection_to_move(Seat seat, Position cell) const {
    if (!in_round()) {
        return Error{ErrorCode::not_your_turn, "The next round hasn't begun."};
    }
    if (seat != seat_to_move()) {
        return Error{ErrorCode::not_your_turn, "It isn't your turn."};
    }
    if (!board_.contains(cell)) {
        return Error{ErrorCode::out_of_range, "That cell isn't on the board."};
    }
    if (board_.at(cell) != Cell::empty) {
        return Error{ErrorCode::occupied, "That cell is taken."};
    }
    return std::nullopt;
}

void Match::play(Position cell) {
    place(cell);
    if (!game_over(board_, symbol_to_move(), setup_.settings.early_tie)) {
        return;
    }
    if (const auto winner = check_winner(board_)) {
        end_round({winner, Reason::line});
    } else {
        end_round({std::nullopt, board_.free_count() == 0 ? Reason::full : Reason::dead});
    }
    if (round_number_ == setup_.settings.rounds) {
        outcome_ = {std::nullopt, Reason::score};
        if (scores_[0] != scores_[1]) {
            outcome_->winner = setup_.symbol_of(scores_[0] > scores_[1] ? 0 : 1);
        }
    }
}

void Match::begin_next_round() {
    ++round_number_;
    round_ = {};
    board_ = Board(board_.size(), board_.win_length());
}

void Match::forfeit(Seat loser, Reason reason) {
    if (ply_ < 2) {
        abort();
    } else {
        cut_short({setup_.symbol_of(other_seat(loser)), reason});
    }
}

void Match::abort() {
    cut_short({std::nullopt, Reason::abort});
}

State Match::state() const {
    State state{.match = setup_.id,
                .opponent = setup_.opponent,
                .settings = setup_.settings,
                .round = round_number_,
                .ply = ply_,
                .board = board_.rows(),
                .match_result = outcome_};
    for (const Seat seat : {0, 1}) {
        state.players[seat] = {setup_.players[seat].text, setup_.symbol_of(seat), scores_[seat]};
    }
    if (!round_.moves.empty()) {
        state.last = round_.moves.back();
    }
    if (const auto& outcome = round_.outcome) {
        state.result = round_result(board_, *outcome);
    } else {
        state.turn = symbol_to_move();
    }
    return state;
}

MatchEntry Match::entry() const {
    MatchEntry entry{.match = setup_.id,
                     .opponent = setup_.opponent,
                     .settings = setup_.settings,
                     .match_result = outcome_};
    for (const Seat seat : {0, 1}) {
        entry.players[seat] = {setup_.players[seat].text, setup_.symbol_of(seat), scores_[seat]};
    }
    return entry;
}

Symbol Match::symbol_to_move() const {
    const Symbol first = setup_.first_mover(round_number_);
    return round_.moves.size() % 2 == 0 ? first : other(first);
}

void Match::place(Position cell) {
    board_.place(cell, symbol_to_move());
    round_.moves.push_back(cell);
    ++ply_;
}

void Match::end_round(Outcome outcome) {
    round_.outcome = outcome;
    if (outcome.winner) {
        ++scores_[setup_.seat_of(*outcome.winner)];
    }
}

void Match::cut_short(Outcome outcome) {
    if (in_round()) {
        end_round(outcome);
    }
    outcome_ = outcome;
}

RoundResult round_result(const Board& final_board, Outcome outcome) {
    if (outcome.reason == Reason::line && outcome.winner) {
        return {outcome, winning_line(final_board, *outcome.winner)};
    }
    return {outcome};
}

}  // namespace ttt
