#pragma once

#include <set>
#include <string>
#include <vector>

#include "common/game/game.hpp"
#include "common/game/rules.hpp"
#include "common/random.hpp"

namespace ttt {

inline Board board_of(const std::vector<std::string>& rows, int win = 3) {
    return Board::from_rows(rows, win);
}

inline Board with_move(Board board, Position cell, Symbol mover) {
    board.place(cell, mover);
    return board;
}

// On the variant's usual board.
inline Game game_of(Variant variant) {
    return Game(*settings_for(Opponent::guest, {.variant = variant}));
}

inline Position random_move(const Game& game, Random& random) {
    const std::vector<Position> moves = game.legal_moves();
    return moves[random.below(moves.size())];
}

// A game that has come to that unfinished board, by moves in turn.
inline Game game_at(const Board& board, Symbol mover, Variant variant = Variant::classic) {
    const int marks = (board.size() * board.size()) - board.free_count();
    Game game({.variant = variant, .size = board.size(), .win = board.win_length(), .early_tie = false},
              marks % 2 == 0 ? mover : other(mover));
    for (int made = 0; made < marks; ++made) {
        std::vector<Position> cells = game.legal_moves();
        std::erase_if(cells, [&](Position cell) { return board.at(cell) != mark_of(game.mover()); });
        game.play(cells.at(0));
    }
    return game;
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
    const auto scan = [&](const auto& self, const Board& board, Symbol mover) -> void {
        if (game_over(board, mover, false) || !seen.insert(board.rows()).second) {
            return;
        }
        visit(board, mover);
        for (const Position cell : board.free_cells()) {
            self(self, with_move(board, cell, mover), other(mover));
        }
    };
    scan(scan, Board(), first_mover);
}

}  // namespace ttt
