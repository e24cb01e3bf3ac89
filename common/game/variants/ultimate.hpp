#pragma once

#include <optional>

#include "common/game/board.hpp"

// Nine small boards, which are themselves the cells of a big one.
namespace ttt::ultimate {

// The row and column of a small board, and of a place within one, count from 0 to 2.
constexpr Position small_board_of(Position cell) {
    return {cell.row / 3, cell.col / 3};
}

constexpr Position place_of(Position cell) {
    return {cell.row % 3, cell.col % 3};
}

constexpr Position cell_at(Position small_board, Position place) {
    return {(3 * small_board.row) + place.row, (3 * small_board.col) + place.col};
}

inline constexpr char open_board = '*';
inline constexpr char full_board = '-';

// Three rows of three: each small board's winner, or else `open_board` or `full_board`.
std::vector<std::string> small_boards(const Board& board);

int boards_won(const std::vector<std::string>& small_boards, Symbol player);

// Where the move that has just been made at `last` sends the other player. Nothing if they may choose.
std::optional<Position> next_small_board(const Board& board, Position last);

}  // namespace ttt::ultimate
