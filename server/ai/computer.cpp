#include "server/ai/computer.hpp"

#include <algorithm>
#include <limits>

#include "common/game/rules.hpp"
#include "server/ai/engine/engine.hpp"
#include "server/ai/solver/solver.hpp"

namespace ttt {
namespace {

using Cells = std::vector<Position>;

Cells winning_cells(const Board& board, Symbol player) {
    Cells cells;
    for (const WinningPlay& play : check_winning_play(board)) {
        if (play.player == player) {
            cells.push_back(play.cell);
        }
    }
    return cells;
}

// None, if a score isn't known.
Cells highest_scoring(const Cells& cells, auto score_of) {
    Cells best;
    int best_score = std::numeric_limits<int>::min();
    for (const Position cell : cells) {
        const std::optional<int> score = score_of(cell);
        if (!score) {
            return {};
        }
        if (score > best_score) {
            best.clear();
            best_score = *score;
        }
        if (score == best_score) {
            best.push_back(cell);
        }
    }
    return best;
}

// How many of the mover's moves would throw away a win or a tie.
std::optional<int> ways_to_go_wrong(const Board& board, Symbol mover, Effort effort) {
    const Cells moves = board.free_cells();
    const Cells right = highest_scoring(moves, [&](Position cell) {
        const auto prospect = exact_prospect(board, mover, cell, effort);
        return prospect ? std::optional(static_cast<int>(*prospect)) : std::nullopt;
    });
    return right.empty() ? std::nullopt : std::optional(static_cast<int>(moves.size() - right.size()));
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

// Beyond the classic board, a mark far from the others would be no move at all.
Cells casual_moves(const Board& board) {
    Cells cells = board.free_cells();
    if (board.size() > Board::min_size) {
        std::erase_if(cells, [&](Position cell) { return !touches_mark(board, cell); });
    }
    return cells.empty() ? Cells{centre_of(board)} : cells;
}

Cells easy_moves(const Board& board) {
    return board.at(centre_of(board)) == Cell::empty ? Cells{centre_of(board)} : casual_moves(board);
}

Cells medium_moves(const Board& board, Symbol mover) {
    const Cells blocks = winning_cells(board, other(mover));
    return blocks.empty() ? casual_moves(board) : blocks;
}

// None, if the effort runs out.
Cells perfect_moves(const Board& board, Symbol mover, Effort effort) {
    const Cells best = highest_scoring(
        board.free_cells(), [&](Position cell) { return exact_move_value(board, mover, cell, effort); });
    const Cells trickiest = highest_scoring(best, [&](Position cell) {
        Board after = board;
        after.place(cell, mover);
        return ways_to_go_wrong(after, other(mover), effort);
    });
    return trickiest.empty() ? best : trickiest;
}

}  // namespace

Cells candidate_moves(const Board& board, Symbol mover, Level level, Effort effort) {
    if (Cells wins = winning_cells(board, mover); !wins.empty()) {
        return wins;
    }
    if (level == Level::easy) {
        return easy_moves(board);
    }
    return level == Level::medium ? medium_moves(board, mover) : perfect_moves(board, mover, effort);
}

Position choose_move(const Game& game, Level level, Random& random, Effort effort) {
    const Board& board = game.board();
    const Symbol mover = game.mover();
    constexpr double solver_portion = 0.8;
    const bool has_candidates = level != Level::hard || is_solvable(board);
    const Cells candidates =
        has_candidates ? candidate_moves(board, mover, level, effort.portion(solver_portion)) : Cells();
    return candidates.empty() ? engine_move(board, mover, random, effort)
                              : candidates[random.below(candidates.size())];
}

}  // namespace ttt
