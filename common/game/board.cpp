#include "common/game/board.hpp"

namespace ttt {

Board::Board(int size, int win_length) : size_(size), win_length_(win_length), free_count_(size * size) {
    for (auto& row : cells_) {
        row.fill(Cell::empty);
    }
}

Board Board::from_rows(const std::vector<std::string>& rows, int win_length) {
    Board board(static_cast<int>(rows.size()), win_length);
    for (const Position cell : board.free_cells()) {
        if (const auto symbol = enum_named<Symbol>(rows[cell.row].substr(cell.col, 1))) {
            board.place(cell, *symbol);
        }
    }
    return board;
}

std::vector<Position> Board::free_cells() const {
    std::vector<Position> cells;
    cells.reserve(free_count_);
    for (int row = 0; row < size_; ++row) {
        for (int col = 0; col < size_; ++col) {
            if (at({row, col}) == Cell::empty) {
                cells.push_back({row, col});
            }
        }
    }
    return cells;
}

std::vector<std::string> Board::rows() const {
    std::vector<std::string> rows(size_);
    for (int row = 0; row < size_; ++row) {
        for (int col = 0; col < size_; ++col) {
            rows[row] += static_cast<char>(at({row, col}));
        }
    }
    return rows;
}

}  // namespace ttt
