#pragma once

#include "server/core/tournaments/requests.hpp"

namespace ttt::server {

// The parts of the core that run tournaments, wired together.
struct TournamentParts {
    TournamentParts(Context& context, Sessions& sessions, Guesses& guesses, LiveMatches& matches,
                    Seating& seating, PausedMatches& paused, Referee& referee)
        : live(context),
          followers(context, sessions, live),
          runner(context, live, sessions, matches, seating, paused, referee),
          holds(context, live, sessions, runner, followers),
          director(context, live, runner, followers, holds),
          requests(context, live, director, runner, followers, holds, sessions, guesses) {}

    LiveTournaments live;
    Followers followers;
    PairingRunner runner;
    Holds holds;
    Director director;
    TournamentRequests requests;
};

}  // namespace ttt::server
