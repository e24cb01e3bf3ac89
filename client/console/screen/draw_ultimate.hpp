#pragma once

#include "client/console/screen/scene.hpp"

// Ultimate's part of `draw_board.hpp`.
namespace ttt::client {

Area ultimate_extent(const Area& room);
void draw_ultimate(Picture& picture, const Area& area, const Scene& scene);

}  // namespace ttt::client
