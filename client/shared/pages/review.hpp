#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "client/shared/pages/screens.hpp"
#include "protocol/history.hpp"

// Puts a replay into words and screens. `round` counts from 0.
namespace ttt::client {

// The round after its first `moves` moves, with a line for each mistake among them, such as
// "move 2: O at row 1, column 2 loses; a corner holds the tie".
MatchScreen replay_screen(const Replay& replay, std::size_t round, std::size_t moves, int origin);

// The whole round's graph and remarks.
Page review_page(const Replay& replay, std::size_t round, int origin);

// "Likely best for X: row 8, column 8 (h8), with chances of about 62%. Line: h8 i9 j10"
std::string analysis_text(const Analysis& analysis, Symbol mover, int size, int origin);

}  // namespace ttt::client
