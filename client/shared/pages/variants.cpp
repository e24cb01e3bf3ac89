#include "client/shared/pages/variants.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client/shared/pages/notation.hpp"
#include "common/game/game.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

const char* place_name(Position board) {
    constexpr std::array names{"top left",     "top middle",  "top right",     "middle left", "centre",
                               "middle right", "bottom left", "bottom middle", "bottom right"};
    return names.at((3 * board.row) + board.col);
}

}  // namespace

std::string where_to_play(const State& state) {
    return is_free_move(state.legal) ? "any open board"
                                     : small_board_name(ultimate::small_board_of(state.legal.front()));
}

bool is_free_move(const std::vector<Position>& legal) {
    return std::ranges::adjacent_find(legal, std::not_equal_to(), ultimate::small_board_of) != legal.end();
}

std::string small_board_name(Position board) {
    return fmt::format("the {} board", place_name(board));
}

bool has_open_small_board(const State& state) {
    return state.settings.traits().has_small_boards && !state.legal.empty();
}

std::string turn_detail(const State& state, int origin) {
    if (state.fading) {
        return fmt::format(": {} will vanish", cell_name(*state.fading, state.settings.size, origin));
    }
    return has_open_small_board(state) ? ": " + where_to_play(state) : "";
}

std::string move_detail(const State& state) {
    if (!state.settings.traits().has_small_boards || !state.last) {
        return "";
    }
    const Position board = ultimate::small_board_of(*state.last);
    const char status = state.boards[board.row][board.col];
    if (status == ultimate::open_board) {
        return "";
    }
    return (status == ultimate::full_board ? ", and filled " : ", and won ") + small_board_name(board);
}

std::string why_tied(const State& state, Reason reason) {
    const VariantTraits& traits = state.settings.traits();
    if (reason == Reason::full) {
        return traits.why_full;
    }
    if (!traits.has_fading_marks()) {
        return "neither player can complete a line any more";
    }
    // `ply` counts earlier rounds too, so it can only rule the limit out.
    return std::cmp_less(state.ply, traits.max_moves)
               ? "the same position has come three times"
               : fmt::format("the position has repeated, or the round has had {} moves", traits.max_moves);
}

std::string why_won(const State& state, Symbol winner) {
    if (state.settings.traits().does_line_lose) {
        return state.player(other(winner)).name + " completed a line. ";
    }
    std::string boards;
    if (state.settings.traits().has_small_boards && state.result && state.result->line) {
        for (const Position cell : *state.result->line) {
            boards +=
                fmt::format("{}{}", boards.empty() ? "" : ", ", place_name(ultimate::small_board_of(cell)));
        }
    }
    return boards.empty() ? "" : "Three boards in a line: " + boards + ". ";
}

std::optional<std::string> why_not_in_row(const State& state, int row) {
    if (has_open_small_board(state) && std::ranges::count(state.legal, row, &Position::row) == 0) {
        return "That row has no cell that you may take. Play in " + where_to_play(state) + ".";
    }
    return std::nullopt;
}

std::optional<std::string> why_not_at(const State& state, Position cell) {
    if (cell == state.fading) {
        return "That mark goes only once you have moved, so its cell is still taken.";
    }
    if (has_open_small_board(state) && shown_mark(state, cell) == '.') {
        return "You can't play there. Play in " + where_to_play(state) + ".";
    }
    return std::nullopt;
}

char shown_mark(const State& state, Position cell) {
    const char mark = state.board[cell.row][cell.col];
    if (cell == state.fading) {
        return ascii_lower({&mark, 1}).front();
    }
    const bool is_barred =
        mark == '*' && state.settings.traits().has_small_boards && std::ranges::count(state.legal, cell) == 0;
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

}  // namespace ttt::client
