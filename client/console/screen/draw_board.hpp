#pragma once

#include "client/console/screen/scene.hpp"

namespace ttt::client {

// The space that a board takes with its headings: at the largest scale that fits the room, or else at the
// smallest there is.
Area board_extent(const Settings& settings, const Area& room = {});

// A board that doesn't fit the area is shown around the cursor, or else the last move.
void draw_board(Picture& picture, const Area& area, const Scene& scene);

}  // namespace ttt::client
