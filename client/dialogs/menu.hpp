#pragma once

#include <optional>
#include <string>

#include "client/dialogs/visit.hpp"

namespace ttt {

// Both sign in first, under `name` if there is one.
void run_menu(Visit& visit, const std::optional<std::string>& name);
void run_one_match(Visit& visit, const std::optional<std::string>& name, const request::Play& play);

}  // namespace ttt
