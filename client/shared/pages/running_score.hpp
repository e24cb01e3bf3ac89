#pragma once

#include <map>
#include <string>

#include "protocol/match.hpp"

namespace ttt::client {

// The games that have ended since this client started.
struct RunningScore {
    int games = 0;
    int ties = 0;
    std::map<std::string, int> wins;  // by name

    // Goes by the scores, so that a result which came and went while we were away still counts.
    void count_between(const State& before, const State& after);
};

}  // namespace ttt::client
