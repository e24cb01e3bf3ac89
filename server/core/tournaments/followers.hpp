#pragma once

#include <map>

#include "server/core/deadlines.hpp"
#include "server/core/sessions/sessions.hpp"
#include "server/core/tournaments/live_tournaments.hpp"

namespace ttt::server {

// Pushes each tournament to the connections that follow it. Changes that come close together are merged, and
// the more so the more followers there are.
class Followers {
public:
    Followers(Context& context, Sessions& sessions, LiveTournaments& tournaments)
        : context_(context), sessions_(sessions), tournaments_(tournaments) {}

    void follow(const Session& session, const LiveTournament& live, bool wants_details);
    void stop(const Session& session);
    void session_ended(const Session& session);

    // Pushes the news at once if the tournament has ended or nothing was pushed lately, and otherwise soon.
    void tell_any_news(LiveTournament& live);

    // Tells the entrants who don't follow the tournament that it has been stopped.
    void tell_stopped(const LiveTournament& live);

    bool has_any(const std::string& code) const { return by_code_.contains(code); }
    bool empty() const { return by_code_.empty(); }
    Instant next_deadline() const { return quiet_until_.next(); }
    void expire(Instant up_to);

private:
    struct Follower {
        bool wants_details = false;
        std::optional<OwnStanding> told;  // the last one sent, so that only changes are pushed
    };

    void tell_own_standing(const LiveTournament& live, ConnectionId connection, Follower& follower);

    Context& context_;
    Sessions& sessions_;
    LiveTournaments& tournaments_;
    std::unordered_map<std::string, std::map<ConnectionId, Follower>> by_code_;
    Deadlines<std::string> quiet_until_;
};

}  // namespace ttt::server
