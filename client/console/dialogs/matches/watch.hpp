#pragma once

#include <functional>

#include "client/console/dialogs/context.hpp"

// An error is the server's refusal to show the match.
namespace ttt::client {

enum class AfterMatch : std::uint8_t { leave, follow_rematch };

// Shows the match until it ends or the player stops.
MaybeError watch_match(DialogContext& context, const std::string& match, AfterMatch after);

// Gets each state of a match.
using StateSink = std::function<void(const State&)>;
StateSink match_shower(DialogContext& context);

// Asks nothing, and leaves only at the end.
MaybeError relay_match(DialogContext& context, const std::string& match, AfterMatch after,
                       const StateSink& take);

}  // namespace ttt::client
