#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "server/ai/ultimate/bit_board.hpp"

// What the network is told of a small board, from one player's side. Only the free cells matter, and what a
// mark on each would do.
namespace ttt::ultimate {

// What a mark on a free cell would do for a player: nothing, begin a line, threaten, threaten twice, or win.
inline constexpr int use_count = 5;
// A player's prospect on an open board: the best of those uses, or two ways to win.
inline constexpr int prospect_count = use_count + 1;

// A cell's state is its use to each player. A board's is both prospects, or else won, lost or full.
inline constexpr int cell_state_count = use_count * use_count;
inline constexpr int board_state_count = (prospect_count * prospect_count) + 3;

// Where each kind of feature begins. The last two kinds describe the board that the mover was sent to.
inline constexpr int cell_features_at = 0;
inline constexpr int board_features_at = cell_features_at + (81 * cell_state_count);
inline constexpr int target_cell_features_at = board_features_at + (9 * board_state_count);
inline constexpr int target_features_at = target_cell_features_at + (9 * cell_state_count);
inline constexpr int free_choice_feature = target_features_at + (9 * board_state_count);
inline constexpr int rule_features_at = free_choice_feature + 1;  // by whether small boards are counted
inline constexpr int feature_count = rule_features_at + 2;

// The patterns of marks that have the same features are one kind of board.
struct BoardKind {
    std::uint8_t state = 0;
    std::uint8_t cell_count = 0;
    std::array<std::uint8_t, 9>
        cells{};  // for each free cell, its place times `cell_state_count` plus its state

    auto operator<=>(const BoardKind&) const = default;
};

// A list of features.
class Features {
public:
    std::span<const std::uint16_t> all() const { return {features_.data(), count_}; }

    void add(int feature) { features_[count_++] = static_cast<std::uint16_t>(feature); }
    void add_board(const BoardKind& kind, int board) {
        add(board_features_at + (board * board_state_count) + kind.state);
        add_cells(kind, cell_features_at + (board * 9 * cell_state_count));
    }
    void add_target(const BoardKind& kind, int board) {
        add(target_features_at + (board * board_state_count) + kind.state);
        add_cells(kind, target_cell_features_at);
    }

private:
    // Writes all nine, since a loop of varying length takes longer.
    void add_cells(const BoardKind& kind, int first) {
        for (std::size_t index = 0; index < kind.cells.size(); ++index) {
            features_[count_ + index] = static_cast<std::uint16_t>(first + kind.cells[index]);
        }
        count_ += kind.cell_count;
    }

    std::array<std::uint16_t, 1 + (10 * 10)> features_{};  // a rule, nine boards and a target
    std::size_t count_ = 0;
};

struct BoardKinds {
    std::vector<BoardKind> all;
    std::array<std::uint16_t, pattern_count> by_pattern{};

    int index_of(Nine own, Nine opposing) const { return by_pattern[pattern_of(own, opposing)]; }
};

const BoardKinds& board_kinds();

}  // namespace ttt::ultimate
