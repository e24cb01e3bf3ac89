#include <algorithm>
#include <vector>

#include "server/ai/ultimate/bit_board.hpp"

namespace ttt::ultimate {
namespace {

using Chances = std::array<float, 2>;  // by player

// These constants were tuned by games between versions of the search.
constexpr float skill = 0.3F;        // how often a player on a small board picks their best cell
constexpr float tie_weight = 0.1F;   // against the weight of both players' lines
constexpr float free_choice = 0.2F;  // the mover's gain from a free choice of board
constexpr float board_to_take = 0.05F;

// A set of marks as a number in base 3.
constexpr auto in_base_three = [] {
    std::array<std::uint16_t, all_nine + 1> table{};
    for (Nine marks = 1; marks <= all_nine; ++marks) {
        table[marks] = static_cast<std::uint16_t>((3 * table[marks / 2]) + (marks % 2));
    }
    return table;
}();

constexpr std::size_t index_of(const std::array<Nine, 2>& marks) {
    return in_base_three[marks[0]] + (std::size_t{2} * in_base_three[marks[1]]);
}

// The chances if `player` marks the small board next. Boards with one more mark must be in the table already.
Chances chances_on_move(const std::vector<Chances>& table, const std::array<Nine, 2>& marks, int player) {
    const Nine free = all_nine & ~(marks[0] | marks[1]);
    const auto lead_in = [player](const Chances& chances) { return chances[player] - chances[1 - player]; };
    Chances best{};
    Chances sum{};
    for (Nine places = free; places != 0; places &= places - 1) {
        std::array<Nine, 2> next = marks;
        next[player] |= 1U << std::countr_zero(places);
        const Chances& after = table[index_of(next)];
        best = places == free || lead_in(after) > lead_in(best) ? after : best;
        sum = {sum[0] + after[0], sum[1] + after[1]};
    }
    const float share = (1 - skill) / static_cast<float>(std::max(std::popcount(free), 1));
    return {(skill * best[0]) + (share * sum[0]), (skill * best[1]) + (share * sum[1])};
}

// Either player is as likely as the other to be the next on a small board.
std::vector<Chances> chances_of_every_small_board() {
    std::vector<Chances> table(index_of({0, all_nine}) + 1);
    const auto has_line = [](Nine marks) {
        return std::ranges::any_of(lines_of_nine, [marks](const auto& line) {
            return ((marks >> line[0]) & (marks >> line[1]) & (marks >> line[2]) & 1U) != 0;
        });
    };
    for (Nine first = all_nine + 1; first-- > 0;) {
        for (Nine second = all_nine + 1; second-- > 0;) {
            if ((first & second) != 0) {
                continue;
            }
            Chances& chances = table[index_of({first, second})];
            if (has_line(first) || has_line(second)) {
                chances[has_line(first) ? 0 : 1] = 1;
            } else {
                const Chances one = chances_on_move(table, {first, second}, 0);
                const Chances other = chances_on_move(table, {first, second}, 1);
                chances = {(one[0] + other[0]) / 2, (one[1] + other[1]) / 2};
            }
        }
    }
    return table;
}

}  // namespace

Evaluation::Evaluation(const BitBoard& position) {
    for (int board = 0; board < 9; ++board) {
        update(position, board);
    }
}

void Evaluation::update(const BitBoard& position, int board) {
    static const std::vector<Chances> table = chances_of_every_small_board();
    chances_[board] = table[index_of({position.marks(0, board), position.marks(1, board)})];
}

// A line of small boards weighs as much as the chance of winning all three.
int Evaluation::estimate(const BitBoard& position) const {
    Chances weights{};
#pragma GCC unroll 8
    for (const auto& [first, second, third] : lines_of_nine) {
        for (int player = 0; player < 2; ++player) {
            weights[player] += chances_[first][player] * chances_[second][player] * chances_[third][player];
        }
    }
    const int mover = position.mover();
    const int board = std::countr_zero(position.allowed_boards());
    float gain = 1;
    if (position.allowed_boards() != 1U << board) {
        gain += free_choice;
    } else if ((completions[position.marks(mover, board)] & position.free_places(board)) != 0) {
        gain += board_to_take;
    }
    const float own = gain * weights[mover];
    const float opposing = weights[1 - mover] / gain;
    return static_cast<int>(limit * (own - opposing) / (own + opposing + tie_weight));
}

}  // namespace ttt::ultimate
