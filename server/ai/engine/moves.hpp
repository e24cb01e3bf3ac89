#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "server/ai/engine/field.hpp"

namespace ttt {

// Moves to try, the most promising first. A move is worth what it makes plus what it takes away.
class Moves {
public:
    explicit Moves(const Field& field) : field_(field) {}

    void add(Square square) {
        const int worth = (2 * field_.worth(field_.mover(), square)) + field_.worth(field_.waiter(), square);
        ranked_[count_++] = (worth * Squares::capacity) + square;
    }

    void add(const Squares& squares) {
        squares.for_each([this](Square square) { add(square); });
    }

    // Every move that doesn't lose at once to the waiter's decisive move: those that spoil it, and fours.
    void add_defences() {
        const Square decisive = field_.squares_with(field_.waiter(), Threat::decisive).first();
        field_.for_each_spoiler(decisive, [this](Square square) {
            if (field_.threat(field_.mover(), square) != Threat::four) {
                add(square);
            }
        });
        add(field_.squares_with(field_.mover(), Threat::four));
    }

    // Moves it to the front, if it is there.
    void prefer(Square square) {
        constexpr int above_any_worth = 1 << 16;
        for (int index = 0; index < count_; ++index) {
            if (ranked_[index] % Squares::capacity == square) {
                ranked_[index] += above_any_worth * Squares::capacity;
            }
        }
    }

    // `no_square` when all have been taken. Most nodes are cut off after a move or two, so picking beats
    // sorting.
    Square take_best() {
        if (count_ == 0) {
            return no_square;
        }
        int* const best = std::max_element(ranked_.data(), ranked_.data() + count_);
        return std::exchange(*best, ranked_[--count_]) % Squares::capacity;
    }

private:
    const Field& field_;
    std::array<int, std::size_t{Board::max_size} * Board::max_size>
        ranked_;  // left unset for speed, beyond `count_`
    int count_ = 0;
};

}  // namespace ttt
