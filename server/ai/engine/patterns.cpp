#include "server/ai/engine/patterns.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>
#include <vector>

#include "common/game/board.hpp"

namespace ttt {
namespace {

class ShapeFinder {
public:
    ShapeFinder(int win_length, int reach)
        : win_length_(win_length), reach_(reach), table_(std::size_t{1} << (4 * reach)) {}

    std::vector<std::uint8_t> table() && {
        constexpr unsigned x_bits = 0x55555;
        // The table is filled downwards, since adding a mark raises the index.
        for (auto around = static_cast<unsigned>(table_.size()); around-- > 0;) {
            table_[around] = static_cast<std::uint8_t>(shape_for_x(around));
        }
        for (unsigned around = 0; around < table_.size(); ++around) {
            const unsigned swapped = ((around & x_bits) << 1U) | ((around >> 1U) & x_bits);
            table_[around] |= static_cast<std::uint8_t>(table_[swapped] << 4U);
        }
        return std::move(table_);
    }

private:
    int shift_of(int offset) const { return 2 * (offset < 0 ? offset + reach_ : offset + reach_ - 1); }
    unsigned cell_at(unsigned around, int offset) const { return (around >> shift_of(offset)) & 3U; }

    // The length of the run that a mark in the middle cell would make.
    int run_in(unsigned around) const {
        int run = 1;
        for (const int step : {-1, 1}) {
            for (int offset = step; std::abs(offset) <= reach_ && cell_at(around, offset) == 1;
                 offset += step) {
                ++run;
            }
        }
        return run;
    }

    // Works from the shapes with one more mark, which must be in the table already.
    Shape shape_for_x(unsigned around) const {
        if (const int run = run_in(around); run >= win_length_) {
            return reach_ == exact_reach && run > win_length_ ? Shape::dead : Shape::five;
        }
        std::array<int, shape_count> ways{};
        for (int offset = 1 - win_length_; offset < win_length_; ++offset) {
            if (offset != 0 && cell_at(around, offset) == 0) {
                ++ways[table_[around | (1U << shift_of(offset))]];
            }
        }
        return shape_leading_to(ways);
    }

    static Shape shape_leading_to(const std::array<int, shape_count>& ways) {
        using enum Shape;
        const auto ways_to = [&](auto... shapes) { return (ways[static_cast<int>(shapes)] + ...); };
        if (ways_to(five) > 0) {
            return ways_to(five) > 1 ? open_four : four;
        }
        if (ways_to(open_four) > 0) {
            return ways_to(open_four) > 1 ? wide_three : open_three;
        }
        if (ways_to(four) > 0) {
            return three;
        }
        if (const int threes = ways_to(open_three, wide_three); threes > 0) {
            return std::array{open_two, open_two, wide_two, widest_two}[std::min(threes, 4) - 1];
        }
        if (ways_to(three) > 0) {
            return two;
        }
        return ways_to(two, open_two, wide_two, widest_two) > 0 ? one : dead;
    }

    int win_length_;
    int reach_;
    std::vector<std::uint8_t> table_;
};

using SortedShapes = std::array<Shape, 4>;

SortedShapes sorted(Shapes shapes) {
    SortedShapes lines{};
    for (unsigned line = 0; line < 4; ++line) {
        lines[line] = std::min(static_cast<Shape>((shapes >> (4 * line)) & 15U), Shape::five);
    }
    std::ranges::sort(lines);
    return lines.back() >= Shape::open_four ? SortedShapes{{{}, {}, {}, lines.back()}} : lines;
}

Threat threat_of(const SortedShapes& lines) {
    const Shape best = lines[3];
    const Shape second = lines[2];
    if (best == Shape::five) {
        return Threat::win;
    }
    if (best == Shape::open_four || second == Shape::four) {
        return Threat::decisive;
    }
    if (best == Shape::four) {
        return second >= Shape::open_three ? Threat::four_three : Threat::four;
    }
    if (second >= Shape::open_three) {
        return Threat::double_three;
    }
    return best >= Shape::open_three ? Threat::three : Threat::none;
}

}  // namespace

ShapeTable shape_table(int win_length) {
    static const std::array tables{ShapeFinder(3, usual_reach).table(), ShapeFinder(4, usual_reach).table(),
                                   ShapeFinder(5, usual_reach).table()};
    return tables.at(win_length - Board::min_win);
}

ShapeTable exact_five_shape_table() {
    static const std::vector<std::uint8_t> table = ShapeFinder(5, exact_reach).table();
    return table;
}

const CellPatternTable& cell_pattern_table() {
    static const auto table = [] {
        auto made = std::make_unique<CellPatternTable>();
        std::map<SortedShapes, int> kinds;  // numbered as they come
        for (std::size_t shapes = 0; shapes < made->size(); ++shapes) {
            const SortedShapes lines = sorted(static_cast<Shapes>(shapes));
            (*made)[shapes] = CellPattern{
                kinds.try_emplace(lines, static_cast<int>(kinds.size())).first->second, threat_of(lines)};
        }
        return made;
    }();
    return *table;
}

}  // namespace ttt
