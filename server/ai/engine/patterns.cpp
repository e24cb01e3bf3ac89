#include "server/ai/engine/patterns.hpp"

#include <algorithm>
#include <memory>

#include "common/game/board.hpp"

namespace ttt {
namespace {

bool completes_line(Surroundings around, int win_length) {
    int run = 1;
    for (const int step : {-1, 1}) {
        for (int offset = step; std::abs(offset) <= reach && (around & own_bit(offset)) != 0;
             offset += step) {
            ++run;
        }
    }
    return run >= win_length;
}

// From the shapes with one more mark, which must be in the table already.
Shape shape_of(Surroundings around, int win_length, const ShapeTable& table) {
    if (completes_line(around, win_length)) {
        return Shape::five;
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

const ShapeTable& shape_table(int win_length) {
    static const auto tables = [] {
        auto made = std::make_unique<std::array<ShapeTable, Board::max_win - Board::min_win + 1>>();
        for (int win = Board::min_win; win <= Board::max_win; ++win) {
            ShapeTable& table = made->at(win - Board::min_win);
            for (std::size_t around = table.size(); around-- > 0;) {  // a mark more is a higher index
                table[around] = shape_of(static_cast<Surroundings>(around), win, table);
            }
        }
        return made;
    }();
    return tables->at(win_length - Board::min_win);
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
