#pragma once

#include "client/console/screen/scene.hpp"

namespace ttt::client {

bool is_wide_enough_for_panel(const Settings& settings, int width);

// The board, with a panel beside it or, where there is no room for that, one line above. Gives the height
// that it took.
int draw_match(Picture& picture, const Area& area, const Scene& scene, Instant now);

}  // namespace ttt::client
