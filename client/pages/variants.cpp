#include "client/pages/variants.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "client/pages/notation.hpp"
#include "common/text.hpp"

namespace ttt {
namespace {

std::string small_board_name(Position board) {
    constexpr std::array names{"top left", "top",         "top right", "left",        "centre",
                               "right",    "bottom left", "bottom",    "bottom right"};
    return fmt::format("the {} board", names.at((3 * board.row) + board.col));
}

}  // namespace

std::string turn_detail(const State& state, int origin) {
    if (state.fading) {
        return fmt::format(": {} will vanish", cell_name(*state.fading, state.settings.size, origin));
    }
    if (state.settings.variant != Variant::ultimate || state.legal.empty()) {
        return "";
    }
    const Position first = ultimate::small_board_of(state.legal.front());
    const bool is_only =
        std::ranges::count(state.legal, first, ultimate::small_board_of) == std::ssize(state.legal);
    return ": " + (is_only ? small_board_name(first) : "any open board");
}

std::string move_detail(const State& state) {
    if (state.settings.variant != Variant::ultimate || !state.last) {
        return "";
    }
    const Position board = ultimate::small_board_of(*state.last);
    const char status = state.boards[board.row][board.col];
    if (status == ultimate::open_board) {
        return "";
    }
    return (status == ultimate::full_board ? ", and filled " : ", and won ") + small_board_name(board);
}

std::string why_tied(Variant variant, Reason reason) {
    if (reason == Reason::full) {
        return variant == Variant::ultimate ? "no small board is left to play in" : "the board is full";
    }
    return variant == Variant::vanishing ? "the same position came three times, or 100 moves were made"
                                         : "neither player can complete a line any more";
}

std::vector<std::string> legend_of(Variant variant) {
    if (variant == Variant::ultimate) {
        return {"So a top right cell sends your opponent to the top right board.",
                "You may take a * but not a dot. A full board without a line is nobody's."};
    }
    if (variant == Variant::vanishing) {
        return {"* is a free cell. The mark that is about to go still blocks its cell."};
    }
    return {"* is a free cell."};
}

char shown_mark(const State& state, Position cell) {
    const char mark = state.board[cell.row][cell.col];
    if (cell == state.fading) {
        return ascii_lower({&mark, 1}).front();
    }
    const bool is_barred = mark == '*' && state.settings.variant == Variant::ultimate &&
                           std::ranges::count(state.legal, cell) == 0;
    return is_barred ? '.' : mark;
}

std::array<const char*, 3> big_mark(char winner) {
    if (winner == 'X') {
        return {R"(\\ //)", R"( >X< )", R"(// \\)"};
    }
    return {R"(/---\)", R"(| O |)", R"(\---/)"};
}

std::vector<Position> small_boards_after(const State& state, Position cell) {
    Board board = Board::from_rows(state.board, state.settings.win);
    board.place(cell, state.turn.value_or(Symbol::x));
    if (const auto next = ultimate::next_small_board(board, cell)) {
        return {*next};
    }
    const std::vector<std::string> boards = ultimate::small_boards(board);
    std::vector<Position> open = Board().free_cells();
    std::erase_if(open, [&](Position one) { return boards[one.row][one.col] != ultimate::open_board; });
    return open;
}

}  // namespace ttt
