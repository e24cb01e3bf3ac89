#pragma once

#include "client/console/screen/scene.hpp"

namespace ttt::client {

// The projector's view: the standings beside as many boards as fit, as large as they fit. What doesn't fit
// takes its turn.
void draw_tournament(Picture& picture, const Area& area, const TournamentScreen& screen, Instant now);

}  // namespace ttt::client
