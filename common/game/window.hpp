#pragma once

#include <array>
#include <optional>

#include "common/game/board.hpp"

namespace ttt {

inline constexpr std::array<Position, 4> line_directions{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};

// A straight run of as many cells as it takes to win.
struct Window {
    Position start;
    Position step;

    constexpr Position operator[](int index) const {
        return {start.row + (index * step.row), start.col + (index * step.col)};
    }
};

// The first of the board's windows that `wanted` accepts. Along a line, earlier windows come first.
std::optional<Window> find_window(const Board& board, auto wanted) {
    for (const Position step : line_directions) {
        for (int row = 0; row < board.size(); ++row) {
            for (int col = 0; col < board.size(); ++col) {
                const Window window{{row, col}, step};
                if (board.contains(window[board.win_length() - 1]) && wanted(window)) {
                    return window;
                }
            }
        }
    }
    return std::nullopt;
}

void for_each_window(const Board& board, auto visit) {
    find_window(board, [&](const Window& window) {
        visit(window);
        return false;
    });
}

}  // namespace ttt
