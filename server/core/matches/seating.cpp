#include "server/core/matches/seating.hpp"

namespace ttt::server {
namespace {

constexpr std::size_t match_id_length = 12;

}  // namespace

MaybeError Seating::begin(MatchPlan plan, ReplyTo reply_to) {
    if (MaybeError error = validate_plan(plan)) {
        return error;
    }
    seat(std::move(plan), reply_to);
    return std::nullopt;
}

std::string Seating::seat(MatchPlan plan, ReplyTo reply_to) {
    plan.terms.is_rated = can_be_rated(plan.terms.is_rated, plan.openings);
    const bool player1_is_x =
        plan.terms.has_computer() ? plan.terms.is_computer(seat_two) : context_.random.below(2) == 0;
    MatchSetup setup{.key = ++last_key_,
                     .id = context_.random.code(match_id_length),
                     .terms = plan.terms,
                     .settings = plan.settings,
                     .players = std::move(plan.players),
                     .player1_symbol = player1_is_x ? Symbol::x : Symbol::o,
                     .started_at = context_.clock.unix_seconds(),
                     .openings = std::move(plan.openings)};
    context_.outbox.record(MatchBegan{setup});
    LiveMatch& live = matches_.open({.match = Match(std::move(setup)),
                                     .seats = {{{plan.connections[0]}, {plan.connections[1]}}},
                                     .turn_began_at = context_.clock.now(),
                                     .rematch_of = std::move(plan.rematch_of)});
    matches_.publish(live, reply_to);
    return live.setup().id;
}

void Seating::restore(Match match) {
    if (!validate_players(match.setup().terms, match.setup().players)) {
        matches_.open({std::move(match)});
    }
}

MaybeError Seating::validate_plan(const MatchPlan& plan) const {
    if (MaybeError error = validate(plan.settings)) {
        return error;
    }
    if (MaybeError error = validate(plan.openings, plan.settings, plan.terms.longest_opening())) {
        return error;
    }
    if (plan.players[0].key == plan.players[1].key) {
        return Error{ErrorCode::not_allowed, "Nobody can play themselves."};
    }
    if (plan.terms.is_local() && plan.terms.is_rated) {
        return Error{ErrorCode::not_allowed, "Only a match between two signed-in people can be rated."};
    }
    if (plan.terms.is_local() && !plan.connections[0]) {
        return Error{ErrorCode::not_allowed, plan.players[0].text + " isn't connected."};
    }
    return validate_players(plan.terms, plan.players);
}

MaybeError Seating::validate_players(const Terms& terms, const std::array<Name, 2>& players) const {
    for (const Seat seat : both_seats) {
        if (terms.is_person(seat) && matches_.of(players[seat]) != nullptr) {
            return Error{ErrorCode::busy, players[seat].text + " is already in a match."};
        }
    }
    return std::nullopt;
}

}  // namespace ttt::server
