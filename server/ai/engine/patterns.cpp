#include "server/ai/engine/patterns.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include "common/game/board.hpp"

namespace ttt {
namespace {

// How many marks in a row one more in the middle would be among.
int run_in(Surroundings around) {
    int run = 1;
    for (const int step : {-1, 1}) {
        for (int offset = step; std::abs(offset) <= far_reach && (around & own_bit(offset)) != 0;
             offset += step) {
            ++run;
        }
    }
    return run;
}

// From the shapes with one more mark, which must be in the table already.
Shape shape_of(Surroundings around, int win_length, bool is_exact, ShapeTable table) {
    if (const int run = run_in(around); run >= win_length) {
        return is_exact && run > win_length ? Shape::dead : Shape::five;
    }
    Shape best = Shape::dead;
    int winning_cells = 0;
    for (int offset = 1 - win_length; offset < win_length; ++offset) {
        if (offset != 0 && (around & (own_bit(offset) | blocked_bit(offset))) == 0) {
            const Shape next = table[around | own_bit(offset)];
            best = std::max(best, next);
            winning_cells += next == Shape::five ? 1 : 0;
        }
    }
    if (winning_cells > 0) {
        return winning_cells > 1 ? Shape::open_four : Shape::four;
    }
    return best <= Shape::open_one ? best : static_cast<Shape>(static_cast<int>(best) - 2);
}

std::vector<Shape> shapes_for(int win_length, bool is_exact) {
    std::vector<Shape> table(is_exact ? 2 * own_bit(far_reach) : own_bit(-far_reach));
    for (auto around = static_cast<Surroundings>(table.size());
         around-- > 0;) {  // a mark more is a higher index
        table[around] = shape_of(around, win_length, is_exact, table);
    }
    return table;
}

Promise promise_of(Shapes shapes) {
    constexpr std::array worth_of{0, 1, 2, 5, 14, 16, 40, 42, 400, 1000};  // by shape
    std::array<int, 16> count{};
    int worth = 0;
    for (unsigned line = 0; line < 4; ++line) {
        const std::size_t shape = std::min<std::size_t>((shapes >> (4 * line)) & 15U, worth_of.size() - 1);
        ++count[shape];
        worth += worth_of[shape];
    }
    const auto lines_with = [&](Shape shape) { return count[static_cast<int>(shape)]; };
    const int fours = lines_with(Shape::four);
    const int threes = lines_with(Shape::open_three);
    const int makings = lines_with(Shape::three) + lines_with(Shape::open_two);

    // Lines that cross are worth more than their sum, since one move works on all of them.
    worth += (fours > 0 && threes > 0 ? 200 : 0) + (threes > 1 ? 120 : 0) + (fours > 1 ? 320 : 0) +
             ((fours + threes) * makings * 16) + (makings > 1 ? 10 : 0);
    Threat threat = threes > 0 ? Threat::three : Threat::none;
    if (lines_with(Shape::five) > 0) {
        threat = Threat::win;
    } else if (lines_with(Shape::open_four) > 0 || fours > 1) {
        threat = Threat::decisive;
    } else if (fours > 0) {
        threat = Threat::four;
    }
    return {threat, static_cast<std::int16_t>(worth)};
}

}  // namespace

ShapeTable shape_table(int win_length) {
    static const std::array tables{shapes_for(3, false), shapes_for(4, false), shapes_for(5, false)};
    return tables.at(win_length - Board::min_win);
}

ShapeTable exact_five_shape_table() {
    static const std::vector<Shape> table = shapes_for(5, true);
    return table;
}

const PromiseTable& promise_table() {
    static const auto table = [] {
        auto made = std::make_unique<PromiseTable>();
        for (std::size_t shapes = 0; shapes < made->size(); ++shapes) {
            (*made)[shapes] = promise_of(static_cast<Shapes>(shapes));
        }
        return made;
    }();
    return *table;
}

}  // namespace ttt
