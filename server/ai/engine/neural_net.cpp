#include "server/ai/engine/neural_net.hpp"

#include <algorithm>
#include <numeric>

#include "server/ai/vectorised.hpp"

namespace ttt {

NeuralNet::NeuralNet(std::span<const std::int16_t, weight_count> weights) {
    const auto* next = weights.data();
    const auto read = [&]<class Number, std::size_t Count>(std::array<Number, Count>& numbers) {
        for (Number& number : numbers) {
            number = static_cast<Number>(*next++ / (std::is_integral_v<Number> ? 1 : weight_unit));
        }
    };
    for (Features& features : features_) {
        for (int index = 0; index < feature_count; ++index) {
            features.lanes[index] = *next++;
        }
    }
    std::ranges::for_each(priorities_, read);
    read(input_biases_);
    std::ranges::for_each(hidden_, read);
    read(hidden_biases_);
    read(output_);
}

const NeuralNet& NeuralNet::trained() {
    static constexpr std::array<std::int16_t, weight_count> weights{
#include "server/ai/engine/weights.inc"
    };
    static const NeuralNet network(weights);
    return network;
}

TTT_VECTORISED float NeuralNet::log_odds(const Features& movers, const Features& waiters) const {
    std::array<float, input_count> inputs{};
    for (int index = 0; index < feature_count; ++index) {
        inputs[index] = static_cast<std::int16_t>(movers.lanes[index]);
        inputs[feature_count + index] = static_cast<std::int16_t>(waiters.lanes[index]);
    }
    for (int index = 0; index < input_count; ++index) {
        inputs[index] = std::max((inputs[index] / weight_unit) + input_biases_[index], 0.0F);
    }
    Hidden hidden = hidden_biases_;
    for (int input = 0; input < input_count; ++input) {
#pragma GCC unroll 1
        for (int index = 0; index < hidden_count; ++index) {
            hidden[index] += inputs[input] * hidden_[input][index];
        }
    }
    for (int index = 0; index < hidden_count; ++index) {
        hidden[index] = std::max(hidden[index], 0.0F) * output_[index];
    }
    return std::reduce(hidden.begin(), hidden.end());
}

}  // namespace ttt
