#pragma once

#include "client/shared/connection/session.hpp"
#include "client/shared/pages/screens.hpp"

namespace ttt::client {

// The moves of the round that is shown. A state names only its last, so the server is asked for any that
// weren't seen: after a resume, or in an opening.
class MoveLog {
public:
    // Adds them to the screen, if they can be had.
    MatchScreen with_moves(ClientSession& session, MatchScreen screen);

private:
    void follow(ClientSession& session, const State& state);
    void take_back(std::int64_t plies);

    std::pair<std::string, int> round_;  // its match and number
    int ply_ = 0;
    std::optional<std::vector<Position>> moves_;
};

}  // namespace ttt::client
