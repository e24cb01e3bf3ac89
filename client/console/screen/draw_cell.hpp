#pragma once

#include "client/console/screen/scene.hpp"

namespace ttt::client {

// A cell's mark between two signs, such as the cursor's brackets, so that nothing is told by style alone.
struct CellLook {
    std::string text;
    Style style;
};

CellLook look_of_cell(const Scene& scene, Position cell);

}  // namespace ttt::client
