#pragma once

#include <optional>
#include <string>

#include "client/console/dialogs/context.hpp"

namespace ttt::client {

// Signs in under the given name, or else the usual one. If that can't be done it explains and asks for
// another, or throws unless it `may_ask`.
void sign_in(DialogContext& context, const std::optional<std::string>& name, bool may_ask);

// Asks who is playing now, and makes theirs the usual name.
void switch_player(DialogContext& context);

}  // namespace ttt::client
