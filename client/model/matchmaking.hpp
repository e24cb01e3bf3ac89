#pragma once

#include <optional>

#include "client/model/visit.hpp"

// The ways into a match. Each gives its first state, or nothing if the player stays out after all.
namespace ttt {

// Sends `play` or `join`, and waits for an opponent if need be.
std::optional<State> begin_match(Visit& visit, const Request& request);

// Just after signing in: a match or an offer that was left standing. Unless it `may_ask`, a match is
// resumed and an offer withdrawn.
std::optional<State> take_up_unfinished(Visit& visit, bool may_ask);

}  // namespace ttt
