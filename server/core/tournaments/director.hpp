#pragma once

#include "server/core/tournaments/holds.hpp"
#include "server/core/tournaments/pairing/pairing.hpp"
#include "server/core/tournaments/pairing_runner.hpp"

namespace ttt::server {

// Takes each tournament from stage to stage, and to its end. `proceed` runs after whatever has
// happened, and looks at a tournament as a whole; so one that has come from disk needs nothing special.
class Director {
public:
    Director(Context& context, LiveTournaments& tournaments, PairingRunner& runner, Followers& followers,
             Holds& holds)
        : context_(context),
          tournaments_(tournaments),
          runner_(runner),
          followers_(followers),
          holds_(holds) {}

    // Seeds the playing entrants by these ratings, and pairs the first stage. Equal ratings go by lot in a
    // knockout, where a seed can decide a tie, and elsewhere in order of entry.
    void start(LiveTournament& live, const std::map<std::string, double>& ratings_by_key);

    // Ends any hold, and any pause between stages. False if there is neither.
    bool go_on_now(LiveTournament& live);

    // Attends to every tournament that is dirty.
    void proceed();

    void paired(const PairingJob& job, const std::vector<Pair>& pairs);

    // Whether someone who entered now would never be paired.
    bool is_past_last_pairing(const LiveTournament& live) const;

    // Waits, pauses and an arena's time go by the play clock, and the rest by the steady one.
    Instant next_deadline() const;
    void expire(Instant up_to);

private:
    void attend_to(LiveTournament& live);

    // `advance` and `advance_arena` give the time at which there will be more to do.
    Instant advance(LiveTournament& live);
    Instant advance_arena(LiveTournament& live);

    bool is_time_up(const LiveTournament& live) const;
    bool add_replays(LiveTournament& live);
    void pair_next_stage(LiveTournament& live);
    std::vector<Contender> free_contenders(const LiveTournament& live) const;
    void add_stage(LiveTournament& live, const std::vector<Pair>& pairs);
    void add_pairing(LiveTournament& live, Pair pair);

    Context& context_;
    LiveTournaments& tournaments_;
    PairingRunner& runner_;
    Followers& followers_;
    Holds& holds_;
    Deadlines<std::string> waits_;  // by code, as are the next two
    Deadlines<std::string> expiries_;
    Deadlines<std::string> evictions_;  // of the tournaments that have ended
};

}  // namespace ttt::server
