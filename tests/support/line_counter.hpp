#pragma once

#include <cmath>
#include <map>

#include "common/game/rules.hpp"
#include "common/random.hpp"
#include "server/ai/computer.hpp"

namespace ttt {

// A sparring partner. It takes a win, else blocks one, else plays the cell with the highest sum, over the
// windows through it that hold only one side's marks, of 9 to the power of those marks (times 1.2 for
// its own).
inline Position line_counter_move(const Game& game, Random& random) {
    const Board& board = game.board();
    const Symbol mover = game.mover();
    if (!check_winning_play(board).empty()) {
        const std::vector<Position> forced = medium_moves(game);
        return forced[random.below(forced.size())];
    }
    std::map<Position, std::int64_t> tenths;
    for_each_window(board, [&](const Window& window) {
        int own = 0;
        int opposing = 0;
        for (int index = 0; index < board.win_length(); ++index) {
            own += board.at(window[index]) == mark_of(mover) ? 1 : 0;
            opposing += board.at(window[index]) == mark_of(other(mover)) ? 1 : 0;
        }
        for (int index = 0; index < board.win_length() && (own == 0 || opposing == 0); ++index) {
            tenths[window[index]] += std::llround(std::pow(9, own + opposing)) * (own > 0 ? 12 : 10);
        }
    });
    std::vector<Position> best;
    for (const Position cell : board.free_cells()) {
        if (!best.empty() && tenths[cell] > tenths[best.front()]) {
            best.clear();
        }
        if (best.empty() || tenths[cell] == tenths[best.front()]) {
            best.push_back(cell);
        }
    }
    return best[random.below(best.size())];
}

}  // namespace ttt
