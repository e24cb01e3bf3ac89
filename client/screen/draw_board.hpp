#pragma once

#include "client/screen/scene.hpp"

namespace ttt {

// How large a board is drawn.
struct BoardScale {
    int cell_width = 3;
    int cell_height = 1;
    bool has_lines = false;

    // The largest that fits the room, or else the smallest there is.
    static BoardScale fitting(int size, const Area& room);

    // With its headings.
    Area extent(int size) const;
};

// A board that doesn't fit the area at the smallest scale is shown around the cursor, or else the last move.
void draw_board(Picture& picture, const Area& area, const Scene& scene, const BoardScale& scale);

}  // namespace ttt
