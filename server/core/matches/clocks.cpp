#include "server/core/matches/clocks.hpp"

namespace ttt::server {
namespace {

// With no grace period, this limits the wait for a mover who hasn't come back since a restart.
constexpr std::chrono::seconds longest_hold{120};

// Enough for a `hello` to be held as a guess, and then committed.
constexpr std::chrono::seconds time_to_sign_in{1};

// Zero means no limit, here and in `time_between_rounds`.
Duration time_to_move(const Match& match) {
    const int limit = match.turn_limit_ms();
    return std::chrono::milliseconds(limit > 0 ? std::max(limit - match.notes().turn_ms, 1) : 0);
}

Duration time_between_rounds(const MatchSetup& setup) {
    constexpr int seconds_with_a_clock = 30;
    const Settings& settings = setup.settings;
    if (setup.terms.is_local()) {
        return Duration::zero();
    }
    if (setup.terms.is_between_computers()) {  // so nobody will ask for the next
        return std::chrono::milliseconds(100);
    }
    const bool has_only_a_clock = settings.clock_ms > 0 && settings.move_seconds == 0;
    return std::chrono::seconds(has_only_a_clock ? seconds_with_a_clock : settings.move_seconds);
}

}  // namespace

void Clocks::presence_changed(LiveMatch& live, Seat seat) {
    LiveMatch::SeatInUse& place = live.seats[seat];
    const bool is_awaited = !live.is_present(seat) && !live.terms().is_local();
    const Policy& policy = context_.policy;
    const bool may_be_unaware = !place.has_been_here && policy.grace > Duration::zero();
    const Duration grace = may_be_unaware ? std::max(policy.grace, policy.time_to_notice) : policy.grace;
    place.grace = countdown_for(live, is_awaited ? grace : Duration::zero());
    if (live.is_present(seat) && !std::exchange(place.has_been_here, true) &&
        live.match.seat_to_move() == seat) {
        turn_began(live);
    }
    if (live.is_held) {
        hold_changed(live);
    }
}

void Clocks::signing_in(LiveMatch& live, Seat seat) const {
    live.seats[seat].grace.last_until(context_.play_clock.now() + time_to_sign_in);
}

void Clocks::start_told() {
    const BatchNumber released = context_.outbox.released_batch();
    for (; !untold_.empty() && untold_.front().first <= released; untold_.pop_front()) {
        if (LiveMatch* live = matches_.with_key(untold_.front().second)) {
            start(*live, released);
            schedule(*live);
        }
    }
}

void Clocks::expire(Instant up_to) {
    while (const auto key = deadlines_.take_due(up_to)) {
        LiveMatch& live = *matches_.with_key(*key);
        live.next_deadline() <= up_to ? run_out(live) : schedule(live);
    }
}

void Clocks::opened(LiveMatch& live) {
    for (const Seat seat : both_seats) {
        presence_changed(live, seat);
    }
}

void Clocks::turn_began(LiveMatch& live) {
    live.clock = countdown_for(
        live, live.match.in_round() ? time_to_move(live.match) : time_between_rounds(live.setup()));
}

// A countdown that may run again starts once the next state has been sent.
void Clocks::hold_changed(LiveMatch& live) {
    const Instant now = context_.play_clock.now();
    if (live.is_clock_stopped()) {
        live.clock.stop(now);
    }
    if (live.is_held) {
        for (LiveMatch::SeatInUse& seat : live.seats) {
            seat.grace.stop(now);
        }
    }
    untold_.emplace_back(context_.outbox.open_batch(), live.setup().key);
}

void Clocks::start(LiveMatch& live, BatchNumber released) const {
    const Instant now = context_.play_clock.now();
    if (live.is_clock_stopped()) {
        return;
    }
    if (live.terms().is_local() || live.seats[live.match.seat_to_move()].has_been_here) {
        live.clock.start_if_told(released, now);
    } else if (context_.policy.grace == Duration::zero()) {
        live.clock.start_if_told(released, now + longest_hold);
    }
    if (!live.is_held) {
        for (LiveMatch::SeatInUse& seat : live.seats) {
            seat.grace.start_if_told(released, now);
        }
    }
}

Countdown Clocks::countdown_for(const LiveMatch& live, Duration length) {
    const BatchNumber batch = context_.outbox.open_batch();
    if (length > Duration::zero()) {
        untold_.emplace_back(batch, live.setup().key);
    }
    return {length, batch};
}

void Clocks::schedule(const LiveMatch& live) {
    deadlines_.set_if_earlier(live.setup().key, live.next_deadline());
}

void Clocks::run_out(LiveMatch& live) {
    const Seat longest_away = live.first_to_forfeit();
    const bool is_grace = live.seats[longest_away].grace.ends_at() < live.turn_ends_at();
    if (!is_grace && !live.match.in_round()) {
        referee_.begin_next_round(live);
        schedule(live);
    } else if (live.is_deserted()) {
        referee_.call_off(live);
    } else if (is_grace) {
        referee_.forfeit(live, longest_away, Reason::abandon);
    } else {
        referee_.forfeit(live, live.match.seat_to_move(), Reason::time);
    }
}

}  // namespace ttt::server
