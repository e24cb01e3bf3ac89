#include "server/ai/ultimate/features.hpp"

#include <map>

namespace ttt::ultimate {
namespace {

constexpr int winning_use = use_count - 1;

int use_of(int place, Nine own, Nine opposing) {
    std::array<int, 3> lines_with{};  // the unblocked lines through the place, by the player's marks in them
    for (const auto& [first, second, third] : lines_of_nine) {
        const Nine line = (1U << first) | (1U << second) | (1U << third);
        if (((line >> place) & 1U) != 0 && (line & opposing) == 0) {
            ++lines_with[std::popcount(line & own)];
        }
    }
    if (lines_with[2] > 0) {
        return winning_use;
    }
    return lines_with[1] > 0 ? 1 + std::min(lines_with[1], 2) : std::min(lines_with[0], 1);
}

BoardKind kind_of(Nine own, Nine opposing) {
    const Nine free = all_nine & ~(own | opposing);
    if (const std::array ends{has_line(own), has_line(opposing), free == 0}; std::ranges::max(ends)) {
        return {static_cast<std::uint8_t>(board_state_count - (ends.end() - std::ranges::find(ends, true)))};
    }
    BoardKind kind;
    std::array<int, 2> prospects{};
    for (Nine places = free; places != 0; places &= places - 1) {
        const int place = std::countr_zero(places);
        const std::array uses{use_of(place, own, opposing), use_of(place, opposing, own)};
        kind.cells[kind.cell_count++] =
            static_cast<std::uint8_t>((place * cell_state_count) + (uses[0] * use_count) + uses[1]);
        for (const int side : {0, 1}) {
            const bool is_second_win = uses[side] == winning_use && prospects[side] >= winning_use;
            prospects[side] = is_second_win ? winning_use + 1 : std::max(prospects[side], uses[side]);
        }
    }
    kind.state = static_cast<std::uint8_t>((prospects[0] * prospect_count) + prospects[1]);
    return kind;
}

BoardKinds sort_patterns() {
    BoardKinds kinds;
    std::map<BoardKind, std::uint16_t> indices;
    for (Nine own = 0; own <= all_nine; ++own) {
        for (Nine opposing = 0; opposing <= all_nine; ++opposing) {
            if ((own & opposing) != 0) {
                continue;
            }
            const auto [entry, is_new] =
                indices.try_emplace(kind_of(own, opposing), static_cast<std::uint16_t>(kinds.all.size()));
            if (is_new) {
                kinds.all.push_back(entry->first);
            }
            kinds.by_pattern[pattern_of(own, opposing)] = entry->second;
        }
    }
    return kinds;
}

}  // namespace

const BoardKinds& board_kinds() {
    static const BoardKinds kinds = sort_patterns();
    return kinds;
}

}  // namespace ttt::ultimate
