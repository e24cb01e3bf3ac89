#pragma once

#include <functional>

#include "client/console/dialogs/context.hpp"

namespace ttt::client {

// Runs the dialog. If a pairing begins meanwhile, or the player accepts a challenge, that takes its place.
void answering_calls(DialogContext& context, std::function<void()> dialog);

}  // namespace ttt::client
