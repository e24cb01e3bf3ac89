#pragma once

#include <optional>
#include <string>

#include "client/console/dialogs/context.hpp"

namespace ttt::client {

// Both sign in first, under `name` if there is one.
void run_menu(DialogContext& context, const std::optional<std::string>& name);
void run_one_match(DialogContext& context, const std::optional<std::string>& name, const Request& way_in);

}  // namespace ttt::client
