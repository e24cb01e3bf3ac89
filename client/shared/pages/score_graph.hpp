#pragma once

#include <span>
#include <string>
#include <vector>

#include "client/shared/pages/screens.hpp"

namespace ttt::client {

// At most that many points, each standing for the last of an equal share of the moves.
std::vector<ScorePoint> thinned(std::span<const ScorePoint> points, std::size_t count);

// A few lines of ASCII, no wider than 80 columns. None if there are no scores.
std::vector<std::string> score_graph(std::span<const ScorePoint> points);

}  // namespace ttt::client
