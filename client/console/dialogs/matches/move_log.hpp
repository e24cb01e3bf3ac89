#pragma once

#include "client/shared/connection/session.hpp"
#include "client/shared/pages/screens.hpp"

namespace ttt::client {

// The moves of the round that is shown. A state names only the last move, so the server is asked for any
// moves that weren't seen: after a resume, or in an opening.
class MoveLog {
public:
    // Adds the moves to the screen, if they are available.
    MatchScreen with_moves(ClientSession& session, MatchScreen screen);

    // The game so far, if its moves are known and `mover` is to move.
    std::optional<Game> game(const Settings& settings, Symbol mover) const;

private:
    void follow(ClientSession& session, const State& state);
    void take_back(std::int64_t plies);

    std::pair<std::string, int> round_;  // the match and the round's number
    int ply_ = 0;
    std::optional<std::vector<Position>> moves_;
};

}  // namespace ttt::client
