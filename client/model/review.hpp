#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "client/model/screens.hpp"
#include "protocol/listings.hpp"

// Puts a replay into words and screens. `round` and `move` count from 0.
namespace ttt {

// A line for each mistake, such as "move 2: O at row 1, column 2 loses; a corner holds the tie".
std::vector<std::string> review_lines(const Replay& replay, std::size_t round, int origin);

// The round after its first `moves` moves. With all of them, the whole review is under the board.
MatchScreen replay_screen(const Replay& replay, std::size_t round, std::size_t moves, int origin);

}  // namespace ttt
