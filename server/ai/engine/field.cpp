#include "server/ai/engine/field.hpp"

#include <utility>

#include "common/random.hpp"

namespace ttt {
namespace {

std::uint64_t hash_of(Square square, Symbol player) {
    return SeededRandom((square * 2) + static_cast<int>(player)).next();
}

}  // namespace

Field::Field(const Board& board, Symbol mover, Variant variant)
    : is_exact_(variant == Variant::exact),
      shapes_(is_exact_ ? exact_five_shape_table() : shape_table(board.win_length())),
      mover_(mover) {
    const std::vector<Position> cells = Board(board.size()).free_cells();
    for (const Position cell : cells) {
        const Square square = square_of(cell);
        for (Side& side : sides_) {
            for (int line = 0; line < 4; ++line) {
                for (int offset = -reach; offset <= reach; ++offset) {
                    if (!board.contains(cell_of(square + (offset * steps[line])))) {
                        side.surroundings[square][line] |= blocked_bit(offset);
                    }
                }
                side.shapes[square] |= static_cast<Shapes>(
                    static_cast<int>(shapes_[side.surroundings[square][line]]) << (4 * line));
            }
        }
        toggle_free(square);
    }
    for (const Position cell : cells) {
        if (board.at(cell) != Cell::empty) {
            toggle_mark(square_of(cell), board.at(cell) == Cell::x ? Symbol::x : Symbol::o);
        }
    }
}

void Field::play(Square square) {
    toggle_mark(square, mover_);
    pass();
}

// Moves are undone last first, so the square's own shapes are again those that it had.
void Field::undo(Square square) {
    pass();
    toggle_mark(square, mover_);
}

void Field::toggle_mark(Square square, Symbol player) {
    toggle_free(square);
    hash_ ^= hash_of(square, player);
    Side& own = sides_[static_cast<int>(player)];
    Side& opposing = sides_[static_cast<int>(other(player))];
    for (int line = 0; line < 4; ++line) {
#pragma GCC unroll 9
        for (int offset = -reach; offset <= reach; ++offset) {
            const Square near = square - (offset * steps[line]);
            if (offset != 0 && is_free_[near]) {
                own.surroundings[near][line] ^= own_bit(offset);
                opposing.surroundings[near][line] ^= blocked_bit(offset);
                reshape(own, near, line);
                reshape(opposing, near, line);
            }
        }
        for (const int offset : {-far_reach, far_reach}) {
            if (const Square near = square - (offset * steps[line]); is_exact_ && is_free_[near]) {
                own.surroundings[near][line] ^= own_bit(offset);
                reshape(own, near, line);
            }
        }
    }
}

void Field::toggle_free(Square square) {
    is_free_[square] = !is_free_[square];
    const int sign = is_free_[square] ? 1 : -1;
    free_.flip(square);
    free_count_ += sign;
    for (Side& side : sides_) {
        const Promise promise = promises_[side.shapes[square]];
        side.total_worth += sign * promise.worth;
        side.toggle_threat(square, promise.threat, sign);
    }
}

inline void Field::reshape(Side& side, Square square, int line) {
    const int shift = 4 * line;
    const int shape = static_cast<int>(shapes_[side.surroundings[square][line]]);
    const auto shapes = static_cast<Shapes>((side.shapes[square] & ~(15 << shift)) | (shape << shift));
    const Promise before = promises_[std::exchange(side.shapes[square], shapes)];
    const Promise after = promises_[shapes];
    // Whether the shape changed is too hard to predict to be worth a branch. A threat changes rarely.
    side.total_worth += after.worth - before.worth;
    if (after.threat != before.threat) {
        side.toggle_threat(square, before.threat, -1);
        side.toggle_threat(square, after.threat, 1);
    }
}

}  // namespace ttt
