#pragma once

#include <array>
#include <cstdint>
#include <span>

// What a mark in an empty cell would make. The names are those of five in a row: on any board, a "four"
// is one mark short of winning, and a "three" is two short.
namespace ttt {

// Along one line, weakest first. One more mark can turn each into the one two places further on.
enum class Shape : std::uint8_t {
    dead,  // no room to win
    one,
    open_one,
    two,
    open_two,
    three,
    open_three,
    four,       // one cell would then win
    open_four,  // two cells would
    five,
};

// The four cells on each side of a cell along a line, as one player sees them: a bit for each of their
// own marks in the low byte, and for each opposing mark or wall in the next. In exact five, two more bits
// are for their own marks one cell further out, which would make a five too long.
using Surroundings = std::uint32_t;
inline constexpr int reach = 4;
inline constexpr int far_reach = reach + 1;

constexpr Surroundings own_bit(int offset) {
    if (offset == far_reach || offset == -far_reach) {
        return offset < 0 ? 1U << 16U : 1U << 17U;
    }
    return 1U << (offset < 0 ? offset + reach : offset + reach - 1);
}

constexpr Surroundings blocked_bit(int offset) {
    return own_bit(offset) << 8U;
}

using ShapeTable = std::span<const Shape>;  // by surroundings
ShapeTable shape_table(int win_length);
ShapeTable exact_five_shape_table();

// Along all four lines through the cell, weakest first.
enum class Threat : std::uint8_t {
    none,
    three,     // threatens a decisive move
    four,      // threatens to win
    decisive,  // threatens to win in two places
    win,
};

struct Promise {
    Threat threat = Threat::none;
    std::int16_t worth = 0;
};

// A cell's four shapes, four bits each.
using Shapes = std::uint16_t;
using PromiseTable = std::array<Promise, 65536>;  // by shapes

const PromiseTable& promise_table();

}  // namespace ttt
