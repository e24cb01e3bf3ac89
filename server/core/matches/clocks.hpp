#pragma once

#include <deque>
#include <utility>

#include "server/core/deadlines.hpp"
#include "server/core/matches/referee.hpp"

namespace ttt::server {

// Times each move, each pause between rounds and each absence, and acts when one has gone on too long.
// All of its instants are the play clock's.
class Clocks final : public MatchListener {
public:
    Clocks(Context& context, LiveMatches& matches, Referee& referee)
        : context_(context), matches_(matches), referee_(referee) {}

    // Sets the seat's grace period if its player is away, and else ends it.
    void presence_changed(LiveMatch& live, Seat seat);

    // Keeps the seat's grace period from ending while a `hello` is checked. It may be an impostor's, so this
    // works once for each absence.
    void signing_in(LiveMatch& live, Seat seat) const;

    // Starts the countdowns whose states the outbox has released.
    void start_told();

    Instant next_deadline() const { return deadlines_.next(); }
    void expire(Instant up_to);

    void opened(LiveMatch& live) override;
    void turn_began(LiveMatch& live) override;
    void hold_changed(LiveMatch& live) override;
    void closed(const Match& match) override { deadlines_.clear(match.setup().key); }

private:
    Countdown countdown_for(const LiveMatch& live, Duration length);
    void start(LiveMatch& live, BatchNumber released) const;
    void schedule(const LiveMatch& live);
    void run_out(LiveMatch& live);

    Context& context_;
    LiveMatches& matches_;
    Referee& referee_;
    std::deque<std::pair<BatchNumber, MatchKey>> untold_;

    // Deadlines are only ever moved earlier. Looking at a match for nothing costs less than moving its
    // deadline at each move.
    Deadlines<MatchKey> deadlines_;
};

}  // namespace ttt::server
