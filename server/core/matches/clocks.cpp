#include "server/core/matches/clocks.hpp"

#include <algorithm>

namespace ttt {

void Clocks::time_absence(LiveMatch& live, Seat seat) {
    const bool is_awaited = !live.seats[seat].connection && !live.terms().is_local();
    live.seats[seat].forfeit_at = is_awaited ? context_.policy.end_of_grace(context_.clock.now()) : never;
    schedule(live);
}

void Clocks::expire() {
    while (const auto key = deadlines_.take_due(context_.clock.now())) {
        run_out(*matches_.with_key(*key));
    }
}

void Clocks::opened(LiveMatch& live) {
    for (const Seat seat : {0, 1}) {
        time_absence(live, seat);
    }
}

void Clocks::turn_began(LiveMatch& live) {
    const std::chrono::seconds allowed(live.setup().settings.move_seconds);
    live.clock_ends_at = allowed > Duration::zero() ? context_.clock.now() + allowed : never;
    schedule(live);
}

void Clocks::schedule(const LiveMatch& live) {
    deadlines_.set(live.setup().key, std::min(live.clock_ends_at, live.grace_ends_at()));
}

void Clocks::run_out(LiveMatch& live) {
    const bool is_grace = live.grace_ends_at() < live.clock_ends_at;
    if (!is_grace && !live.match.in_round()) {
        referee_.begin_next_round(live);
    } else if (live.is_deserted()) {
        referee_.call_off(live);
    } else if (is_grace) {
        referee_.forfeit(live, live.first_to_forfeit(), Reason::abandon);
    } else {
        referee_.forfeit(live, live.match.seat_to_move(), Reason::time);
    }
}

}  // namespace ttt
