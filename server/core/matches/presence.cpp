#include "server/core/matches/presence.hpp"

namespace ttt {

void Presence::signing_in(const Name& player) {
    if (LiveMatch* live = matches_.of(player)) {
        clocks_.signing_in(*live, live->seat_of(player));
    }
}

void Presence::arrived(Caller player) {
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
        matches_.publish(*live);
    }
}

void Presence::left(const Name& player) {
    LiveMatch* live = matches_.of(player);
    if (live == nullptr) {
        return;
    }
    set_connection(*live, live->seat_of(player), std::nullopt);
    matches_.publish(*live);
    if (live->terms().is_local()) {
        matches_.put_to_sleep(*live);
    }
}

void Presence::expelled(const Name& player) {
    if (LiveMatch* live = matches_.of(player)) {
        referee_.forfeit(*live, live->seat_of(player), Reason::abandon);
    }
}

void Presence::set_connection(LiveMatch& live, Seat seat, std::optional<ConnectionId> connection) {
    live.seats[seat].connection = connection;
    live.seats[seat].is_ready = false;
    clocks_.presence_changed(live, seat);
}

}  // namespace ttt
