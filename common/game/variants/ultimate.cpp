#include "common/game/variants/ultimate.hpp"

#include <algorithm>
#include <ranges>

#include "common/game/game.hpp"
#include "common/game/rules.hpp"

namespace ttt {
namespace ultimate {
namespace {

constexpr std::array<Window, 8> lines{{{{0, 0}, {0, 1}},
                                       {{1, 0}, {0, 1}},
                                       {{2, 0}, {0, 1}},
                                       {{0, 0}, {1, 0}},
                                       {{0, 1}, {1, 0}},
                                       {{0, 2}, {1, 0}},
                                       {{0, 0}, {1, 1}},
                                       {{0, 2}, {1, -1}}}};

// Finds a line on a small board or on the big one, whose marks `mark_at` gives.
std::optional<Window> line_of_three(auto mark_at) {
    const auto found = std::ranges::find_if(lines, [&](const Window& line) {
        const char mark = mark_at(line[0]);
        return (mark == 'X' || mark == 'O') && mark_at(line[1]) == mark && mark_at(line[2]) == mark;
    });
    return found == lines.end() ? std::nullopt : std::optional(*found);
}

char status_of(const Board& board, Position small_board) {
    const auto mark_at = [&](Position place) {
        return static_cast<char>(board.at(cell_at(small_board, place)));
    };
    if (const auto line = line_of_three(mark_at)) {
        return mark_at(line->start);
    }
    for (int place = 0; place < 9; ++place) {
        if (mark_at({place / 3, place % 3}) == static_cast<char>(Cell::empty)) {
            return open_board;
        }
    }
    return full_board;
}

std::optional<Window> big_line(const std::vector<std::string>& boards) {
    return line_of_three([&](Position board) { return boards[board.row][board.col]; });
}

class Ultimate final : public VariantRules {
public:
    Ultimate()
        : VariantRules(
              {.shortcut = "u",
               .label = "Nine small boards; your move picks the next",
               .boards = {.smallest = 9,
                          .largest = 9,
                          .usual = 9,
                          .win = 3,
                          .has_early_tie = false,
                          .in_words = "Ultimate is played on size 9, with 3 in a row."},
               .legend = {"So a top right cell sends them to the top right board. If that one is won or "
                          "full, they may play in any open one.",
                          "You may take a * but not a dot. A full board without a line is nobody's."},
               .why_full = "no small board is left to play in",
               .has_small_boards = true}) {}

    std::string goal(int /*win*/) const override { return "Ultimate: 3 boards in a row"; }

    std::vector<std::string> explanation(int /*win*/) const override {
        return {"Ultimate: 3 in a line win a small board, and 3 boards in a line win the game.",
                "Where you play in a small board picks which board your opponent plays in next."};
    }

    bool allows(const Game& game, Position cell) const override {
        const auto sent_to =
            game.moves().empty() ? std::nullopt : next_small_board(game.board(), game.moves().back());
        return sent_to ? sent_to == small_board_of(cell)
                       : status_of(game.board(), small_board_of(cell)) == open_board;
    }

    std::optional<Outcome> outcome(const Game& game) const override {
        if (status_of(game.board(), small_board_of(game.moves().back())) == open_board) {
            return std::nullopt;
        }
        const std::vector<std::string> boards = small_boards(game.board());
        if (big_line(boards)) {
            return Outcome{other(game.mover()), Reason::line};
        }
        const bool is_any_open = (boards[0] + boards[1] + boards[2]).find(open_board) != std::string::npos;
        return is_any_open ? std::nullopt : std::optional(Outcome{std::nullopt, Reason::full});
    }

    // The centre cells of the three small boards.
    std::vector<Position> line(const Game& game) const override {
        const Window line = big_line(small_boards(game.board())).value_or(Window());
        return {cell_at(line[0], {1, 1}), cell_at(line[1], {1, 1}), cell_at(line[2], {1, 1})};
    }
};

}  // namespace

std::vector<std::string> small_boards(const Board& board) {
    std::vector<std::string> rows(3);
    for (int row = 0; row < 3; ++row) {
        for (int col = 0; col < 3; ++col) {
            rows[row] += status_of(board, {row, col});
        }
    }
    return rows;
}

int boards_won(const std::vector<std::string>& small_boards, Symbol player) {
    return static_cast<int>(
        std::ranges::count(small_boards | std::views::join, static_cast<char>(mark_of(player))));
}

std::optional<Position> next_small_board(const Board& board, Position last) {
    return status_of(board, place_of(last)) == open_board ? std::optional(place_of(last)) : std::nullopt;
}

}  // namespace ultimate

const VariantRules& ultimate_rules() {
    static const ultimate::Ultimate rules;
    return rules;
}

}  // namespace ttt
