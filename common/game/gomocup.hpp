#pragma once

#include <string>

#include "common/game/board.hpp"

namespace ttt {

// A cell as Gomocup's protocol writes it: the column first, counted from 0.
inline std::string gomocup_point(Position cell) {
    return std::to_string(cell.col) + ',' + std::to_string(cell.row);
}

}  // namespace ttt
