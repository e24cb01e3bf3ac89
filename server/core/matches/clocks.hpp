#pragma once

#include "server/core/deadlines.hpp"
#include "server/core/matches/referee.hpp"

namespace ttt {

// Times each move, each pause between rounds and each absence, and acts when one has gone on too long.
class Clocks final : public MatchListener {
public:
    Clocks(Context& context, LiveMatches& matches, Referee& referee)
        : context_(context), matches_(matches), referee_(referee) {}

    // Starts the seat's grace period if its player is away, and else ends it.
    void time_absence(LiveMatch& live, Seat seat);

    Instant next_deadline() const { return deadlines_.next(); }
    void expire();

    void opened(LiveMatch& live) override;
    void turn_began(LiveMatch& live) override;
    void closed(const Match& match) override { deadlines_.clear(match.setup().key); }

private:
    void schedule(const LiveMatch& live);
    void run_out(LiveMatch& live);

    Context& context_;
    LiveMatches& matches_;
    Referee& referee_;
    Deadlines<MatchKey> deadlines_;
};

}  // namespace ttt
