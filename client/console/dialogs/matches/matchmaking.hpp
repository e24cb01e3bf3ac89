#pragma once

#include <optional>

#include "client/console/dialogs/context.hpp"

// The ways into a match. Each gives its first state, or nothing if the player stays out after all.
namespace ttt::client {

// Sends `play`, `join` or `rematch`, and waits for an opponent if need be.
std::optional<State> begin_match(DialogContext& context, const Request& request);

// The same, but it gives a refusal rather than tell it.
Expected<std::optional<State>> try_to_begin_match(DialogContext& context, const Request& request);

// A match or an offer that the latest welcome told of. Unless it `may_ask`, a match is resumed and an
// offer withdrawn.
std::optional<State> take_up_unfinished(DialogContext& context, bool may_ask);

// If a match that the player left has ended since, says how, and is true.
bool report_missed_result(DialogContext& context);

}  // namespace ttt::client
