#include <algorithm>

#include "common/game/rules.hpp"
#include "server/ai/computer.hpp"
#include "server/ai/engine/field.hpp"

namespace ttt {
namespace {

using Cells = std::vector<Position>;

// Whether a move only adds a mark, and a line of marks wins. Then what threatens can be read off the board,
// which matters where there are too many moves to try each with its answers.
bool is_about_lines(const Game& game) {
    return game.traits().is_race_to_a_line();
}

Cells cells_that_make_a_line(const Game& game, Symbol player) {
    Cells cells;
    if (game.traits().is_exact) {
        const Field field(game.board(), game.mover(), game.settings().variant);
        field.squares_with(player, Threat::win).for_each([&](Square square) {
            cells.push_back(cell_of(square));
        });
        return cells;
    }
    for (const WinningPlay& play : check_winning_play(game.board())) {
        if (play.player == player) {
            cells.push_back(play.cell);
        }
    }
    return cells;
}

// The moves that don't lose within two plies; or, in a game of lines, the moves that block a line.
Cells careful_moves(const Game& game) {
    if (is_about_lines(game)) {
        return cells_that_make_a_line(game, other(game.mover()));
    }
    Cells cells = game.legal_moves();
    std::erase_if(cells, [&](Position cell) {
        const Game next = game.with(cell);
        return next.is_won_by(next.mover()) || !winning_moves(next).empty();
    });
    return cells;
}

bool touches_mark(const Board& board, Position cell) {
    for (int row = cell.row - 1; row <= cell.row + 1; ++row) {
        for (int col = cell.col - 1; col <= cell.col + 1; ++col) {
            if (board.contains({row, col}) && board.at({row, col}) != Cell::empty) {
                return true;
            }
        }
    }
    return false;
}

Position centre_of(const Board& board) {
    return {board.size() / 2, board.size() / 2};
}

// In a game of lines beyond the classic board, a mark far from the others would be no move at all.
Cells idle_moves(const Game& game) {
    const Board& board = game.board();
    Cells cells = game.legal_moves();
    if (is_about_lines(game) && board.size() > Board::min_size) {
        std::erase_if(cells, [&](Position cell) { return !touches_mark(board, cell); });
    }
    return cells.empty() ? Cells{centre_of(board)} : cells;
}

}  // namespace

Cells winning_moves(const Game& game) {
    if (is_about_lines(game)) {
        return cells_that_make_a_line(game, game.mover());
    }
    Cells cells = game.legal_moves();
    std::erase_if(cells, [&](Position cell) { return !game.with(cell).is_won_by(game.mover()); });
    return cells;
}

Cells easy_moves(const Game& game) {
    if (Cells wins = winning_moves(game); !wins.empty()) {
        return wins;
    }
    const Position centre = centre_of(game.board());
    return is_about_lines(game) && !game.validate(centre) ? Cells{centre} : idle_moves(game);
}

Cells medium_moves(const Game& game) {
    if (Cells wins = winning_moves(game); !wins.empty()) {
        return wins;
    }
    const Cells careful = careful_moves(game);
    return careful.empty() ? idle_moves(game) : careful;
}

}  // namespace ttt
