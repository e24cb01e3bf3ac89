#pragma once

#include "client/screen/scene.hpp"

namespace ttt {

// A cell's mark, between two characters that say whatever its style says too, for those without colour.
struct CellLook {
    std::string text;
    Style style;
};

CellLook look_of_cell(const Scene& scene, Position cell);

}  // namespace ttt
