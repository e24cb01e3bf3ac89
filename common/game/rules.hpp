#pragma once

#include <optional>
#include <vector>

#include "common/game/window.hpp"

// What a board says about lines.
namespace ttt {

// Whether the player can fill the window with at most `moves` more marks.
bool can_fill(const Board& board, const Window& window, Symbol player, int moves);

// Until the board is full.
int moves_left(const Board& board, Symbol player, Symbol to_move);

bool player_wins(const Board& board, Symbol player);

// Whether some line is free of the other's marks, and the player has enough moves left to fill it.
bool can_player_win(const Board& board, Symbol player, Symbol to_move);

bool can_nobody_win(const Board& board, Symbol to_move);

// The most marks in a row that the mark in this cell is one of.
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
