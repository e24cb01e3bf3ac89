#pragma once

#include <array>
#include <bit>
#include <cstdint>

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

    int mover() const { return mover_; }
    Nine marks(int player, int board) const { return marks_[player][board]; }
    Nine free_places(int board) const { return all_nine & ~(marks(0, board) | marks(1, board)); }
    Nine open_boards() const { return open_; }

    // None once the game is over.
    Nine allowed_boards() const { return allowed_; }

    // Whether the last move has won the game.
    bool is_won() const { return is_won_; }

    bool takes_board(Move move) const {
        return ((completions[marks(mover_, move.board)] >> move.place) & 1U) != 0;
    }

    // Whether the mover has a move that wins the game.
    bool can_win_now() const {
        for (Nine boards = completions[won_[mover_]] & allowed_; boards != 0; boards &= boards - 1) {
            const int board = std::countr_zero(boards);
            if ((completions[marks(mover_, board)] & free_places(board)) != 0) {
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

    void play(Move move) {
        const auto board = static_cast<std::uint16_t>(1U << move.board);
        const auto place = static_cast<std::uint16_t>(1U << move.place);
        const bool is_taken = takes_board(move);
        marks_[mover_][move.board] |= place;
        if (is_taken) {
            is_won_ = (completions[won_[mover_]] & board) != 0;
            won_[mover_] |= board;
        }
        if (is_taken || free_places(move.board) == 0) {
            open_ = is_won_ ? 0 : open_ ^ board;
        }
        allowed_ = (open_ & place) != 0 ? place : open_;
        mover_ ^= 1U;
    }

private:
    std::array<std::array<std::uint16_t, 9>, 2> marks_{};
    std::array<std::uint16_t, 2> won_{};
    std::uint16_t open_ = all_nine;
    std::uint16_t allowed_ = all_nine;
    std::uint8_t mover_ = 0;
    bool is_won_ = false;
};

// Each player's chance of winning each small board, and from those an estimate of the whole game.
class Evaluation {
public:
    static constexpr int limit = 10'000;

    explicit Evaluation(const BitBoard& position);

    // Call this after a move on that small board.
    void update(const BitBoard& position, int board);

    // The estimate for the mover, from -`limit` to `limit`.
    int estimate(const BitBoard& position) const;

private:
    // Both players' figures lie side by side, so that the compiler can work on them together.
    std::array<std::array<float, 2>, 9> chances_{};
};

}  // namespace ttt::ultimate
