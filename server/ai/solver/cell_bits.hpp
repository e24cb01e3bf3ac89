#pragma once

#include <cstdint>
#include <vector>

#include "common/game/rules.hpp"

// A board of up to 5x5 as one bit a cell, row by row.
namespace ttt {

using CellBits = std::uint32_t;

constexpr CellBits bit_of(Position cell, int size) {
    return 1U << ((cell.row * size) + cell.col);
}

inline CellBits marks_of(const Board& board, Symbol player) {
    CellBits marks = 0;
    for (int row = 0; row < board.size(); ++row) {
        for (int col = 0; col < board.size(); ++col) {
            marks |= board.at({row, col}) == mark_of(player) ? bit_of({row, col}, board.size()) : 0;
        }
    }
    return marks;
}

// Each set of cells that would win.
inline std::vector<CellBits> lines_on(const Board& board) {
    std::vector<CellBits> lines;
    for_each_window(board, [&](const Window& window) {
        CellBits& line = lines.emplace_back();
        for (int index = 0; index < board.win_length(); ++index) {
            line |= bit_of(window[index], board.size());
        }
    });
    return lines;
}

}  // namespace ttt
