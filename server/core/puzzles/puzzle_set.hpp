#pragma once

#include <string>
#include <vector>

#include "common/game/puzzle.hpp"

namespace ttt::server {

struct SetPuzzle {
    std::string id;
    Puzzle puzzle;
    int difficulty = 1;
};

// The puzzles that every server has, by board and the easiest first.
const std::vector<SetPuzzle>& puzzle_set();

}  // namespace ttt::server
