#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "common/game/board.hpp"
#include "common/game/variant.hpp"
#include "server/ai/engine/patterns.hpp"

namespace ttt {

// A cell's place in a board that is laid out in one row, with a wall around it.
using Square = int;

inline constexpr Square no_square = 0;  // in the wall

// A set of squares, walked in rising order.
class Squares {
public:
    static constexpr int capacity = 512;

    void flip(Square square) { words_[square / 64] ^= std::uint64_t{1} << (square % 64); }

    void for_each(auto visit) const {
        for (int word = 0; word < std::ssize(words_); ++word) {
            for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) {
                visit((word * 64) + std::countr_zero(bits));
            }
        }
    }

    // `no_square` if there is none.
    Square first() const {
        for (int word = 0; word < std::ssize(words_); ++word) {
            if (words_[word] != 0) {
                return (word * 64) + std::countr_zero(words_[word]);
            }
        }
        return no_square;
    }

private:
    std::array<std::uint64_t, capacity / 64> words_{};
};

// A board that knows, for each empty cell and each player, what a mark there would make. Playing or
// undoing a move updates only the cells in line with it.
class Field {
public:
    // For the classic game, or exact five.
    Field(const Board& board, Symbol mover, Variant variant = Variant::classic);

    static constexpr Square square_of(Position cell) {
        return ((cell.row + far_reach) * stride) + cell.col + far_reach;
    }
    static constexpr Position cell_of(Square square) {
        return {(square / stride) - far_reach, (square % stride) - far_reach};
    }

    Symbol mover() const { return mover_; }
    Symbol waiter() const { return other(mover_); }
    int free_count() const { return free_count_; }
    std::uint64_t hash() const { return mover_ == Symbol::x ? hash_ : ~hash_; }

    void play(Square square);
    void undo(Square square);
    void pass() { mover_ = waiter(); }

    const Squares& free_squares() const { return free_; }
    int worth(Symbol player, Square square) const { return promises_[side(player).shapes[square]].worth; }
    int total_worth(Symbol player) const { return side(player).total_worth; }

    // The empty squares where the player's mark would make exactly that threat.
    const Squares& squares_with(Symbol player, Threat threat) const {
        return side(player).squares[static_cast<int>(threat)];
    }
    int count(Symbol player, Threat threat) const { return side(player).counts[static_cast<int>(threat)]; }

    // Visits every square on which the mover might spoil the waiter's decisive move at `square`.
    void for_each_spoiler(Square square, auto visit) const {
        visit(square);
        for (int line = 0; line < 4; ++line) {
            if (shape(waiter(), square, line) < Shape::four) {
                continue;
            }
            for (int offset = -reach; offset <= reach; ++offset) {
                const Square near = square + (offset * steps[line]);
                if (offset != 0 && is_free_[near] && shape(waiter(), near, line) >= Shape::four) {
                    visit(near);
                }
            }
        }
    }

    Threat threat(Symbol player, Square square) const {
        return promises_[side(player).shapes[square]].threat;
    }

private:
    // The wall to the right of one row is also the wall to the left of the next.
    static constexpr int stride = Board::max_size + far_reach;
    static constexpr std::array<int, 4> steps{1, stride, stride + 1, stride - 1};
    static constexpr int threat_kinds = static_cast<int>(Threat::win) + 1;

    struct Side {
        std::array<std::array<Surroundings, 4>, Squares::capacity> surroundings{};
        std::array<Shapes, Squares::capacity> shapes{};  // kept up to date for free squares only
        std::array<Squares, threat_kinds> squares{};
        std::array<int, threat_kinds> counts{};
        int total_worth = 0;

        void toggle_threat(Square square, Threat threat, int sign) {
            squares[static_cast<int>(threat)].flip(square);
            counts[static_cast<int>(threat)] += sign;
        }
    };

    const Side& side(Symbol player) const { return sides_[static_cast<int>(player)]; }
    Shape shape(Symbol player, Square square, int line) const {
        return static_cast<Shape>((side(player).shapes[square] >> (4 * line)) & 15);
    }

    void toggle_mark(Square square, Symbol player);
    void toggle_free(Square square);
    void reshape(Side& side, Square square, int line);

    bool is_exact_;
    ShapeTable shapes_;
    const PromiseTable& promises_ = promise_table();
    std::array<Side, 2> sides_;
    std::array<bool, Squares::capacity> is_free_{};
    Squares free_;
    int free_count_ = 0;
    Symbol mover_;
    std::uint64_t hash_ = 0;
};

}  // namespace ttt
