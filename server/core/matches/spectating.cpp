#include "server/core/matches/spectating.hpp"

namespace ttt::server {

Spectating::Spectating(Context& context, const Sessions& sessions, SignIns& sign_ins,
                       const LiveMatches& matches, Watchers& watchers)
    : context_(context), sessions_(sessions), sign_ins_(sign_ins), matches_(matches), watchers_(watchers) {
    context.router.on(this, &Spectating::show);
    context.router.on(this, &Spectating::watch);
}

MaybeError Spectating::show(const Session& session, const request::Show& show) {
    if (const LiveMatch* live = matches_.with_id(show.match)) {
        return show_state(session, show.moves, live->match, matches_.state_of(*live));
    }
    return context_.query(
        session, [show](Backend& backend) { return backend.find_match(show.match); },
        [this, show](const Session& asker, const std::optional<StoredMatch>& stored) {
            if (!stored) {
                return context_.reply_if_admitted(asker, not_found("match"));
            }
            const Match match(*stored);
            return show_state(asker, show.moves, match, stored_state(asker, match));
        });
}

MaybeError Spectating::watch(const Session& session, const request::Watch& watch) {
    if (!watch.match) {
        watchers_.leave(session.connection);
        return context_.reply(session.connection, Ok{});
    }
    const bool is_admitted = session.is_admitted(context_.policy);
    if (!is_admitted && !watch.invite && session.codes.empty()) {
        return not_admitted();
    }
    if (!watchers_.has_room_for(session.connection, watch)) {
        return Error{ErrorCode::not_allowed, "A connection can watch 16 matches at most."};
    }
    if (is_admitted || !watch.invite) {
        return begin_watching(session, watch);
    }
    sign_ins_.try_phrase(session, *watch.invite,
                         [this, &session, watch] { return begin_watching(session, watch); });
    return std::nullopt;
}

MaybeError Spectating::begin_watching(const Session& session, const request::Watch& watch) {
    const std::string id = watch.match.value_or("");
    if (const LiveMatch* live = matches_.with_id(id)) {
        return watch_from(session, watch, live->terms(), matches_.state_of(*live));
    }
    watchers_.begin_load(session.connection, id);
    return context_.query(
        session, [id](Backend& backend) { return backend.find_match(id); },
        [this, id, watch](const Session& asker, const std::optional<StoredMatch>& stored) {
            const bool is_current = watchers_.end_load(asker.connection) && matches_.with_id(id) == nullptr;
            if (!stored) {
                return context_.reply_if_admitted(asker, not_found("match"));
            }
            return is_current
                       ? watch_from(asker, watch, stored->setup.terms, stored_state(asker, Match(*stored)))
                       : begin_watching(asker, watch);
        });
}

MaybeError Spectating::watch_from(const Session& session, request::Watch watch, const Terms& terms,
                                  State state) {
    if (!context_.may_see(session, terms)) {
        return not_admitted();
    }
    watch.follow = watch.follow &&
                   session.is_admitted(context_.policy);  // a tournament's code doesn't admit to a rematch
    watchers_.watch(session.connection, watch, state.match_result.has_value());
    return context_.reply(session.connection, std::move(state));
}

MaybeError Spectating::show_state(const Session& session, bool with_moves, const Match& match, State state) {
    if (with_moves) {
        state.moves = match.game().moves();
    }
    return context_.may_see(session, match.setup().terms)
               ? context_.reply(session.connection, std::move(state))
               : not_admitted();
}

State Spectating::stored_state(const Session& session, const Match& match) const {
    const MatchSetup& setup = match.setup();
    const auto is_connected = [&](Seat seat) {
        return sessions_.connection_of(setup.players[seat]) && !match.notes().is_paused;
    };
    State state = state_of(match, {is_connected(seat_one), is_connected(seat_two)});
    for (const Seat seat : both_seats) {
        state.players[seat].name = context_.shown_name(setup.players[seat]);
    }
    const bool is_own =
        session.is_member(setup.players[seat_one]) || session.is_member(setup.players[seat_two]);
    return is_own ? state : as_told_to_others(std::move(state), setup.terms);
}

}  // namespace ttt::server
