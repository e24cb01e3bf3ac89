#pragma once

#include "common/game/board.hpp"

namespace ttt {

// The ways to turn or mirror a square, of which 0 changes nothing.
inline constexpr unsigned symmetry_count = 8;

constexpr Position mirrored(Position cell, int size, unsigned symmetry) {
    const int row = (symmetry & 1U) != 0 ? size - 1 - cell.row : cell.row;
    const int col = (symmetry & 2U) != 0 ? size - 1 - cell.col : cell.col;
    return (symmetry & 4U) != 0 ? Position{col, row} : Position{row, col};
}

}  // namespace ttt
