#pragma once

#include <set>
#include <string>
#include <vector>

#include "common/game/rules.hpp"
#include "common/random.hpp"

namespace ttt {

inline Board board_of(const std::vector<std::string>& rows, int win = 3) {
    Board board(static_cast<int>(rows.size()), win);
    for (int row = 0; row < board.size(); ++row) {
        for (int col = 0; col < board.size(); ++col) {
            if (rows[row][col] != '*') {
                board.place({row, col}, rows[row][col] == 'X' ? Symbol::x : Symbol::o);
            }
        }
    }
    return board;
}

inline Board with_move(Board board, Position cell, Symbol mover) {
    board.place(cell, mover);
    return board;
}

inline Position random_free_cell(const Board& board, Random& random) {
    return board.free_cells()[random.below(board.free_count())];
}

// Visits an empty board of every size and winning length.
void for_each_board_shape(auto visit) {
    for (int size = Board::min_size; size <= Board::max_size; ++size) {
        for (int win = Board::min_win; win <= size && win <= Board::max_win; ++win) {
            visit(Board(size, win));
        }
    }
}

// Visits each unfinished 3x3 position once, with whose move it is.
void for_each_open_position(Symbol first_mover, auto visit) {
    std::set<std::vector<std::string>> seen;
    const auto walk = [&](const auto& self, const Board& board, Symbol mover) -> void {
        if (game_over(board, mover, false) || !seen.insert(board.rows()).second) {
            return;
        }
        visit(board, mover);
        for (const Position cell : board.free_cells()) {
            self(self, with_move(board, cell, mover), other(mover));
        }
    };
    walk(walk, Board(), first_mover);
}

}  // namespace ttt
