#pragma once

#include "client/screen/scene.hpp"

namespace ttt {

Area smallest_match_area(int board_size);

// The board and the panel beside it. Gives the height that they take.
int draw_match(Picture& picture, const Area& area, const Scene& scene, Instant now);

}  // namespace ttt
