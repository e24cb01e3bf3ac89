#include "server/core/matches/presence.hpp"

namespace ttt::server {

void Presence::signing_in(const Name& player) {
    if (LiveMatch* live = matches_.of(player)) {
        clocks_.signing_in(*live, live->seat_of(player));
    }
}

void Presence::arrived(Caller player, ReplyTo reply_to) {
    LiveMatch* live = matches_.of(player.name);
    if (live == nullptr) {
        return;
    }
    const Seat seat = live->seat_of(player.name);
    const bool is_takeover = live->seats[seat].connection.has_value();
    set_connection(*live, seat, player.connection);
    if (is_takeover) {  // nothing has changed for anyone else
        context_.outbox.push(player.connection, live->state(context_.play_clock.now()));
    } else {
        matches_.publish(*live, reply_to);
    }
}

void Presence::left(const Name& player) {
    LiveMatch* live = matches_.of(player);
    if (live == nullptr) {
        return;
    }
    if (live->terms().is_local()) {
        put_to_sleep(*live);
    } else {
        set_connection(*live, live->seat_of(player), std::nullopt);
        matches_.publish(*live);
    }
}

Match Presence::put_to_sleep(LiveMatch& live) {
    MatchNotes& notes = live.match.notes();
    notes.turn_ms =
        live.match.in_round() && !live.is_computers_turn() ? live.turn_ms(context_.play_clock.now()) : 0;
    if (notes.turn_ms > 0 || notes.is_paused) {
        context_.outbox.record(NotesChanged{live.setup().key, notes});
    }
    set_connection(live, seat_one, std::nullopt);
    live.clock = {};
    live.draw_offer.reset();
    matches_.publish(live);
    return matches_.close(live);
}

void Presence::expelled(const Name& player) {
    if (LiveMatch* live = matches_.of(player)) {
        referee_.forfeit(*live, live->seat_of(player), Reason::abandon);
    }
}

void Presence::set_connection(LiveMatch& live, Seat seat, std::optional<ConnectionId> connection) {
    live.seats[seat].connection = connection;
    live.seats[seat].is_ready = false;
    live.waiting_since = context_.clock.now();
    clocks_.presence_changed(live, seat);
}

}  // namespace ttt::server
