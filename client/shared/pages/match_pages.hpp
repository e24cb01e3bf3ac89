#pragma once

#include <span>

#include "client/shared/pages/screens.hpp"

// The pages that can be called up over a board.
namespace ttt::client {

// "1. h8", "2. i9"
std::vector<std::string> numbered_moves(std::span<const Position> moves, int size, int origin);

Page moves_page(const MatchScreen& screen);
Page match_help_page(const State& state, int origin);

}  // namespace ttt::client
