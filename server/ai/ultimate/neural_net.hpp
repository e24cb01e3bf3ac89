#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "server/ai/ultimate/features.hpp"
#include "server/ai/ultimate/layers.hpp"

namespace ttt::ultimate {

// What the search has learned from its own games. Each small board adds a row to each player's sums, and the
// layers of the game's rule turn those into the mover's chances.
class NeuralNet {
public:
    // Where each part begins in a list of all weights: a row for each feature, and then each rule's layers.
    static constexpr int layers_at = feature_count * lane_count;
    static constexpr int hidden_at = 0;  // within a rule's layers; by hidden unit
    static constexpr int hidden_biases_at = hidden_at + (hidden_count * input_count);
    static constexpr int output_at = hidden_biases_at + hidden_count;
    static constexpr int output_bias_at = output_at + hidden_count;
    static constexpr int layers_size = output_bias_at + 1;
    static constexpr int weight_count = layers_at + (2 * layers_size);

    static constexpr int max_estimate = 12 * estimate_unit;

    using Weights = std::span<const std::int16_t, weight_count>;
    using Sums = std::array<Row, 2>;  // by player

    explicit NeuralNet(Weights weights, LayerFunction log_odds = layer_functions().front());

    static Weights trained_weights();
    static const NeuralNet& trained();

    // The sums of all small boards but one, from which the estimate after any move on that one follows.
    Sums sums_without(const BitBoard& position, int board) const;

    // Turns the sums without one board into those without another.
    void exchange(const Sums& from, const BitBoard& position, int put_in, int left_out, Sums& to) const;

    // The log-odds for the mover, where the game isn't over. `others` are the sums without `board`.
    int estimate(const Sums& others, const BitBoard& position, int board) const;

private:
    std::size_t row_index(const BitBoard& position, int player, int board) const {
        return (board * kinds_->all.size()) +
               kinds_->index_of(position.marks(player, board), position.marks(1 - player, board));
    }

    Row free_choice_{};
    std::array<Row, 2> rules_{};
    std::array<Layers, 2> layers_{};
    LayerFunction log_odds_;
    const BoardKinds* kinds_ = &board_kinds();
    std::vector<Row> rows_;         // by board and kind, each the sum of its features' rows
    std::vector<Row> target_rows_;  // likewise
};

}  // namespace ttt::ultimate
