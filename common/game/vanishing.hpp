#pragma once

#include <cstddef>

namespace ttt::vanishing {

// Three of each player's. They are always the game's last moves.
inline constexpr std::size_t max_marks = 6;

inline constexpr std::size_t max_moves = 100;

}  // namespace ttt::vanishing
