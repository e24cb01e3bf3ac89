#pragma once

#include <functional>
#include <string>

#include "client/dialogs/context.hpp"

namespace ttt {

using MessageSink = std::function<void(const Message&)>;

// Shows states and chat as a spectator sees them.
MessageSink match_shower(DialogContext& context);

// Shows a match, through reconnections, until it ends or the player has seen enough. Gives the refusal, if
// there is one.
std::optional<Error> watch_match(DialogContext& context, const std::string& match);

// The same, but hands the states and chat over, and leaves the keyboard alone.
std::optional<Error> relay_match(DialogContext& context, const std::string& match, const MessageSink& take);

}  // namespace ttt
