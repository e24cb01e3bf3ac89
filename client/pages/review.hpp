#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "client/pages/screens.hpp"
#include "protocol/listings.hpp"

// Puts a replay into words and screens. `round` and `move` count from 0.
namespace ttt {

// The round after its first `moves` moves, with a line for each mistake among them, such as
// "move 2: O at row 1, column 2 loses; a corner holds the tie".
MatchScreen replay_screen(const Replay& replay, std::size_t round, std::size_t moves, int origin);

}  // namespace ttt
