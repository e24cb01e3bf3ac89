#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "server/ai/engine/patterns.hpp"

namespace ttt {

// What the engine has learned from its own games. Each empty cell adds its kind's features to a player's
// sums, and a small network turns both players' sums into the mover's chances.
class NeuralNet {
public:
    static constexpr int feature_count = 16;
    static constexpr int input_count = 2 * feature_count;
    static constexpr int hidden_count = 16;
    static constexpr float weight_unit = 512;  // a weight is stored as a whole number of these parts

    // A compiler vector type, which is added in one or two instructions. Partial sums may wrap around.
    struct alignas(2 * feature_count) Features {
        std::uint16_t __attribute__((vector_size(2 * feature_count))) lanes;
    };

    // What a cell's kinds, for the mover and for the waiter, add to the log-odds that it is the best move.
    enum Priority : std::uint8_t {
        to_make,
        to_block,
        to_make_in_defence,
        to_block_in_defence,
        priority_count
    };

    // Where each part begins in a list of all weights.
    static constexpr int features_at = 0;
    static constexpr int priorities_at = features_at + (kind_count * feature_count);
    static constexpr int input_biases_at = priorities_at + (kind_count * priority_count);
    static constexpr int hidden_at = input_biases_at + input_count;  // by input
    static constexpr int hidden_biases_at = hidden_at + (input_count * hidden_count);
    static constexpr int output_at = hidden_biases_at + hidden_count;
    static constexpr int weight_count = output_at + hidden_count;

    explicit NeuralNet(std::span<const std::int16_t, weight_count> weights);

    static const NeuralNet& trained();

    const Features& features(int kind) const { return features_[kind]; }
    int priority(int kind, Priority priority) const { return priorities_[kind][priority]; }

    // The log-odds that the mover wins, with a tie as half a win.
    float log_odds(const Features& movers, const Features& waiters) const;

private:
    using Hidden = std::array<float, hidden_count>;

    std::array<Features, kind_count> features_{};
    std::array<std::array<std::int16_t, priority_count>, kind_count> priorities_{};
    std::array<float, input_count> input_biases_{};
    std::array<Hidden, input_count> hidden_{};
    Hidden hidden_biases_{};
    Hidden output_{};
};

}  // namespace ttt
