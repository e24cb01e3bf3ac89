#pragma once

#include <vector>

#include "client/connection/session.hpp"

namespace ttt {

// The moves of the round that is shown. A state names only its last, so the server is asked for any that
// weren't seen: after a resume, or in an opening.
class MoveLog {
public:
    // Empty if they can't be had.
    const std::vector<Position>& follow(Session& session, const State& state);

private:
    std::pair<std::string, int> round_;  // its match and number
    std::vector<Position> moves_;
};

}  // namespace ttt
