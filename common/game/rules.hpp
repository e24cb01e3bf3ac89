#pragma once

#include <array>
#include <optional>
#include <vector>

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

// Whether the player can fill the window with at most `moves` more marks.
bool can_fill(const Board& board, const Window& window, Symbol player, int moves);

// How many more moves the player gets before the board is full.
int moves_left(const Board& board, Symbol player, Symbol to_move);

bool player_wins(const Board& board, Symbol player);

// Whether some line is free of the other's marks, and the player has enough moves left to fill it.
bool can_player_win(const Board& board, Symbol player, Symbol to_move);

bool can_nobody_win(const Board& board, Symbol to_move);

// The length of the longest run of equal marks through the cell.
int longest_run_through(const Board& board, Position cell);

std::optional<Symbol> check_winner(const Board& board);

// A round ends with a win, with a full board or, if `early_tie`, as soon as neither player can win.
bool game_over(const Board& board, Symbol to_move, bool early_tie);

struct WinningPlay {
    Symbol player = Symbol::x;
    Position cell;

    auto operator<=>(const WinningPlay&) const = default;
};

// Who could win with one more mark, and where: each such play once, sorted.
std::vector<WinningPlay> check_winning_play(const Board& board);

// The player's whole winning run, which may be longer than it had to be. Empty if there is none.
std::vector<Position> winning_line(const Board& board, Symbol player);

}  // namespace ttt
