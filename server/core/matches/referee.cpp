#include "server/core/matches/referee.hpp"

namespace ttt {

Refusal Referee::move(Caller caller, const request::Move& move) {
    LiveMatch* live = matches_.of(caller.name);
    if (live == nullptr) {
        return not_in_a_match();
    }
    const Match& match = live->match;
    if (!live->is_meant(move.match) || (move.ply && *move.ply != match.ply())) {
        return Error{ErrorCode::stale, "That move was meant for another position."};
    }
    if (auto objection = match.objection_to_move(live->acting_seat(caller.name), move.cell)) {
        return objection;
    }
    play(*live, move.cell, caller.connection);
    return std::nullopt;
}

Refusal Referee::resign(Caller caller, const request::Resign& resign) {
    LiveMatch* live = matches_.of(caller.name);
    if (live == nullptr) {
        return not_in_a_match();
    }
    if (!live->is_meant(resign.match)) {
        return meant_for_another_match();
    }
    forfeit(*live, live->acting_seat(caller.name), Reason::resign, caller.connection);
    return std::nullopt;
}

Refusal Referee::ready_for_next_round(Caller caller, const request::Next& next) {
    outbox_.reply(caller.connection, Ok{});
    LiveMatch* live = matches_.of(caller.name);
    if (live != nullptr && !live->match.in_round() && live->is_meant(next.match) &&
        (!next.round || *next.round == live->match.round_number())) {
        live->seats[live->seat_of(caller.name)].is_ready = true;
        if (live->is_everyone_ready()) {
            begin_next_round(*live);
        }
    }
    return std::nullopt;
}

void Referee::play(LiveMatch& live, Position cell, ReplyTo reply_to) {
    live.match.play(cell);
    record_round(live.match);
    if (!live.match.outcome()) {
        matches_.begin_turn(live);
    }
    matches_.publish(live, reply_to);
}

void Referee::begin_next_round(LiveMatch& live) {
    for (LiveMatch::SeatInUse& seat : live.seats) {
        seat.is_ready = false;
    }
    live.match.begin_next_round();
    record_round(live.match);
    matches_.begin_turn(live);
    matches_.publish(live);
}

void Referee::forfeit(LiveMatch& live, Seat loser, Reason reason, ReplyTo reply_to) {
    cut_short(live, live.match.outcome_of_forfeit(loser, reason), reply_to);
}

void Referee::call_off(LiveMatch& live) {
    cut_short(live, called_off, std::nullopt);
}

void Referee::cut_short(LiveMatch& live, Outcome outcome, ReplyTo reply_to) {
    const bool was_in_round = live.match.in_round();
    live.match.cut_short(outcome);
    if (was_in_round) {
        record_round(live.match);
    }
    matches_.publish(live, reply_to);
}

void Referee::record_round(const Match& match) {
    outbox_.record(RoundChanged{match.setup().key, match.round_number(), match.round()});
}

}  // namespace ttt
