#pragma once

#include "client/console/dialogs/context.hpp"

// The server's lists, a page at a time.
namespace ttt::client {

void browse_lobby(DialogContext& context);
void browse_tournaments(DialogContext& context);
void browse_leaderboard(DialogContext& context);
void browse_history(DialogContext& context);
void review_last_match(DialogContext& context);
void browse_player(DialogContext& context);

}  // namespace ttt::client
