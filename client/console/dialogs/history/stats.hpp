#pragma once

#include <string>

#include "client/console/dialogs/context.hpp"

namespace ttt::client {

// These throw if the server refuses.
Stats fetch_all_stats(Session& session);
Stats fetch_player_stats(Session& session, const std::string& name);

// The leaders and the player, and under them the running score.
void show_stats(DialogContext& context);

}  // namespace ttt::client
