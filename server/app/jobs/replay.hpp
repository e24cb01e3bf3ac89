#pragma once

#include "server/ai/budget.hpp"
#include "server/core/queries.hpp"

namespace ttt {

// One page of an ended match's rounds, with each move reviewed.
Replay reviewed_replay(const MatchToReview& subject, Effort effort);

}  // namespace ttt
