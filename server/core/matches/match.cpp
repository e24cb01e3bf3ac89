#include "server/core/matches/match.hpp"

namespace ttt {

Match::Match(MatchSetup setup) : setup_(std::move(setup)), game_(setup_.new_game(1)) {}

Match::Match(const StoredMatch& stored)
    : setup_(stored.setup), round_number_(static_cast<int>(stored.rounds.size())), outcome_(stored.outcome) {
    game_ = stored.game(round_number_).value_or(setup_.new_game(round_number_));
    for (const Round& round : stored.rounds) {
        ply_ += static_cast<int>(round.moves.size());
        add_to_score(round.outcome);
    }
}

Seat Match::seat_to_move() const {
    return setup_.seat_of(in_round() ? game_.mover() : setup_.first_mover(round_number_ + 1));
}

std::optional<Error> Match::objection_to_move(Seat seat, Position cell) const {
    const auto illegal = game_.objection_to(cell);
    if (illegal == IllegalMove::game_over) {
        return Error{ErrorCode::not_your_turn, "The next round hasn't begun."};
    }
    if (seat != seat_to_move()) {
        return Error{ErrorCode::not_your_turn, "It isn't your turn."};
    }
    if (illegal == IllegalMove::off_the_board) {
        return Error{ErrorCode::out_of_range, "That cell isn't on the board."};
    }
    if (illegal == IllegalMove::occupied) {
        return Error{ErrorCode::occupied, "That cell is taken."};
    }
    return std::nullopt;
}

void Match::play(Position cell) {
    game_.play(cell);
    ++ply_;
    add_to_score(game_.outcome());
    if (game_.outcome() && round_number_ == setup_.settings.rounds) {
        outcome_ = outcome_by_score();
    }
}

void Match::begin_next_round() {
    game_ = setup_.new_game(++round_number_);
}

Outcome Match::outcome_of_forfeit(Seat loser, Reason reason) const {
    const bool is_called_off = setup_.terms.can_be_called_off && ply_ < 2;
    return is_called_off ? called_off : Outcome{setup_.symbol_of(other_seat(loser)), reason};
}

void Match::cut_short(Outcome outcome) {
    if (in_round()) {
        game_.cut_short(outcome);
        add_to_score(outcome);
    }
    outcome_ = outcome;
}

State Match::state() const {
    State state{.match = setup_.id,
                .opponent = opponent_word(setup_.terms),
                .settings = setup_.settings,
                .round = round_number_,
                .ply = ply_,
                .match_result = outcome_};
    for (const Seat seat : {0, 1}) {
        state.players[seat] = {setup_.players[seat].text, setup_.symbol_of(seat), scores_[seat]};
    }
    state.show(game_);
    return state;
}

MatchEntry Match::entry() const {
    MatchEntry entry{.match = setup_.id,
                     .opponent = opponent_word(setup_.terms),
                     .settings = setup_.settings,
                     .match_result = outcome_};
    for (const Seat seat : {0, 1}) {
        entry.players[seat] = {setup_.players[seat].text, setup_.symbol_of(seat), scores_[seat]};
    }
    return entry;
}

Outcome Match::outcome_by_score() const {
    if (scores_[0] == scores_[1]) {
        return {std::nullopt, Reason::score};
    }
    return {setup_.symbol_of(scores_[0] > scores_[1] ? 0 : 1), Reason::score};
}

void Match::add_to_score(const std::optional<Outcome>& of_round) {
    if (of_round && of_round->winner) {
        ++scores_[setup_.seat_of(*of_round->winner)];
    }
}

MatchEntry history_entry(const StoredMatch& stored, std::array<bool, 2> banned) {
    MatchEntry entry = Match(stored).entry();
    entry.ended_at = stored.ended_at;
    for (const Seat seat : {0, 1}) {
        if (banned[seat]) {
            entry.players[seat].name = "(banned)";
        }
    }
    return entry;
}

}  // namespace ttt
