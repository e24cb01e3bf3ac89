#pragma once

#include <array>
#include <cstdint>
#include <span>

// What a mark in an empty cell would make. The names are those of five in a row: on any board, a "four"
// is one mark short of winning, and a "three" is two short.
namespace ttt {

// What a mark would make along one line, weakest first.
enum class Shape : std::uint8_t {
    dead,  // no room to win
    one,
    two,
    open_two,    // one or two cells would then make an open three
    wide_two,    // three cells would make an open three
    widest_two,  // four or more cells would make an open three
    three,
    open_three,  // one cell would then make an open four
    wide_three,  // several cells would make an open four
    four,        // one cell would then win
    open_four,   // several cells would then win
    five,
};

inline constexpr int shape_count = static_cast<int>(Shape::five) + 1;

// How many cells on each side of a cell bear on its shape. In exact five, one more may make a five too long.
inline constexpr int usual_reach = 4;
inline constexpr int exact_reach = 5;

// X's shape in the low four bits and O's in the high, by the cells within reach. Each of those has two bits:
// 1 for X, 2 for O, and both for a wall.
using ShapeTable = std::span<const std::uint8_t>;
ShapeTable shape_table(int win_length);
ShapeTable exact_five_shape_table();

// What a mark would make along all four lines through the cell, weakest first.
enum class Threat : std::uint8_t {
    none,
    three,  // threatens a decisive move
    double_three,
    four,  // threatens to win
    four_three,
    decisive,  // threatens to win in two places
    win,
};

inline constexpr int threat_count = static_cast<int>(Threat::win) + 1;

// A cell's four shapes for one player, four bits each and in any order.
using Shapes = std::uint16_t;

// Cells are of one kind if they have the same shapes in any order. All with an open four are of one kind
// too, and so are all with a five.
inline constexpr int kind_count = 717;

// A kind, and the threat that goes with it. It is packed, since a table of these must stay in the cache.
class CellPattern {
public:
    CellPattern() = default;
    CellPattern(int kind, Threat threat)
        : bits_(static_cast<std::uint16_t>((kind << 3) | static_cast<int>(threat))) {}

    int kind() const { return bits_ >> 3; }
    Threat threat() const { return static_cast<Threat>(bits_ & 7); }

private:
    std::uint16_t bits_ = 0;
};

using CellPatternTable = std::array<CellPattern, 65536>;  // by shapes

const CellPatternTable& cell_pattern_table();

}  // namespace ttt
