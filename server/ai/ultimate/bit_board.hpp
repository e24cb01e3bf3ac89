#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "common/game/game.hpp"

// Ultimate's rules again, for speed. A test holds them to `Game`'s.
namespace ttt::ultimate {

// Some cells of a small board, or some small boards: a bit each, by rows.
using Nine = unsigned;
inline constexpr Nine all_nine = 0x1FF;

inline constexpr std::array<std::array<int, 3>, 8> lines_of_nine{
    {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}};

// For each set, the places at which one more would make a line.
inline constexpr auto completions = [] {
    std::array<std::uint16_t, all_nine + 1> table{};
    for (Nine marks = 0; marks <= all_nine; ++marks) {
        for (const auto& [first, second, third] : lines_of_nine) {
            const Nine missing = ((1U << first) | (1U << second) | (1U << third)) & ~marks;
            table[marks] |= static_cast<std::uint16_t>(std::has_single_bit(missing) ? missing : 0);
        }
    }
    return table;
}();

inline constexpr auto in_base_three = [] {
    std::array<std::uint16_t, all_nine + 1> table{};
    for (Nine marks = 1; marks <= all_nine; ++marks) {
        table[marks] = static_cast<std::uint16_t>((3 * table[marks / 2]) + (marks % 2));
    }
    return table;
}();

// Every way to mark a small board has a number below this.
inline constexpr int pattern_count = 19'683;

// A small board's marks as a number in base 3.
constexpr int pattern_of(Nine ones, Nine twos) {
    return in_base_three[ones] + (2 * in_base_three[twos]);
}

constexpr bool has_line(Nine marks) {
    return std::ranges::any_of(lines_of_nine, [marks](const auto& line) {
        return ((marks >> line[0]) & (marks >> line[1]) & (marks >> line[2]) & 1U) != 0;
    });
}

struct Move {
    std::uint8_t board = 0;
    std::uint8_t place = 0;

    bool operator==(const Move&) const = default;

    static Move at(Position cell);
    Position cell() const;
};

// The players are numbered: 0 moved first.
class BitBoard {
public:
    BitBoard() = default;
    explicit BitBoard(const Game& game);

    int mover() const { return moves_made_ % 2; }
    Nine marks(int player, int board) const { return marks_[player][board]; }
    Nine free_places(int board) const { return all_nine & ~(marks(0, board) | marks(1, board)); }
    Nine open_boards() const { return open_; }

    // None once the game is over.
    Nine allowed_boards() const { return allowed_; }

    bool counts_boards() const { return counts_boards_; }
    int moves_made() const { return moves_made_; }
    bool is_over() const { return allowed_ == 0; }

    // Of a game that is over: 1 if the player who would move next has won, -1 if they have lost, and else 0.
    int result() const {
        if (has_big_line_) {
            return -1;
        }
        const int lead = std::popcount(won_[mover()]) - std::popcount(won_[1 - mover()]);
        return counts_boards_ ? std::clamp(lead, -1, 1) : 0;
    }

    bool takes_board(Move move) const {
        return ((completions[marks(mover(), move.board)] >> move.place) & 1U) != 0;
    }

    // Whether the mover has a move that makes a line of small boards.
    bool can_win_now() const {
        for (Nine boards = completions[won_[mover()]] & allowed_; boards != 0; boards &= boards - 1) {
            const int board = std::countr_zero(boards);
            if ((completions[marks(mover(), board)] & free_places(board)) != 0) {
                return true;
            }
        }
        return false;
    }

    void for_each_move(auto visit) const {
        for (Nine boards = allowed_; boards != 0; boards &= boards - 1) {
            const int board = std::countr_zero(boards);
            for (Nine places = free_places(board); places != 0; places &= places - 1) {
                visit(Move{static_cast<std::uint8_t>(board),
                           static_cast<std::uint8_t>(std::countr_zero(places))});
            }
        }
    }

    std::vector<Move> moves() const;

    void play(Move move) {
        const auto board = static_cast<std::uint16_t>(1U << move.board);
        const auto place = static_cast<std::uint16_t>(1U << move.place);
        const bool is_taken = takes_board(move);
        marks_[mover()][move.board] |= place;
        if (is_taken) {
            has_big_line_ = (completions[won_[mover()]] & board) != 0;
            won_[mover()] |= board;
        }
        if (is_taken || free_places(move.board) == 0) {
            open_ = has_big_line_ ? 0 : open_ ^ board;
        }
        allowed_ = (open_ & place) != 0 ? place : open_;
        ++moves_made_;
    }

private:
    std::array<std::array<std::uint16_t, 9>, 2> marks_{};
    std::array<std::uint16_t, 2> won_{};
    std::uint16_t open_ = all_nine;
    std::uint16_t allowed_ = all_nine;
    std::uint8_t moves_made_ = 0;
    bool counts_boards_ = false;
    bool has_big_line_ = false;
};

}  // namespace ttt::ultimate
