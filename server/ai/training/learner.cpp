#include <algorithm>
#include <cmath>
#include <numeric>

#include "server/ai/training/training.hpp"

namespace ttt::training {
namespace {

constexpr int feature_count = NeuralNet::feature_count;
constexpr int hidden_count = NeuralNet::hidden_count;
constexpr int part_size = feature_count + NeuralNet::priority_count;
constexpr int parameter_count = NeuralNet::weight_count + ((shape_count + threat_count) * part_size);

constexpr int features_of(int kind) {
    return NeuralNet::features_at + (kind * feature_count);
}

constexpr int priority_of(int kind, int priority) {
    return NeuralNet::priorities_at + (kind * NeuralNet::priority_count) + priority;
}

using Row = std::array<float, feature_count>;
static_assert(feature_count == hidden_count);

// Returns a copy, so that the compiler knows that nothing overlaps the row, and can vectorise work on it.
Row row_at(const std::vector<float>& numbers, int first) {
    Row row{};
    std::copy_n(&numbers[first], row.size(), row.begin());
    return row;
}

void add(float* sums, Row row, float times) {
    for (std::size_t index = 0; index < row.size(); ++index) {
        sums[index] += times * row[index];
    }
}

float dot(const Row& one, const Row& other) {
    return std::transform_reduce(one.begin(), one.end(), other.begin(), 0.0F);
}

}  // namespace

Learner::Learner(Random& random)
    : parameters_(parameter_count),
      slopes_(parameter_count),
      mean_slopes_(parameter_count),
      mean_squares_(parameter_count) {
    for (int shapes = 0; shapes < std::ssize(cell_pattern_table()); ++shapes) {
        const CellPattern cell_pattern = cell_pattern_table()[shapes];
        if (std::vector<int>& parts = parts_of_kinds_[cell_pattern.kind()]; parts.empty()) {
            for (int direction = 0; direction < 4; ++direction) {
                parts.push_back((shapes >> (4 * direction)) & 15);
            }
            is_blank_[cell_pattern.kind()] = std::ranges::max(parts) <= static_cast<int>(Shape::one);
            parts.push_back(shape_count + static_cast<int>(cell_pattern.threat()));
        }
    }
    const auto scatter = [&](int from, int to, float width) {
        for (int index = from; index < to; ++index) {
            parameters_[index] = width * (static_cast<float>(random.below(2001)) - 1000) / 1000;
        }
    };
    scatter(NeuralNet::hidden_at, NeuralNet::weight_count, 0.25F);
    scatter(NeuralNet::weight_count + (2 * part_size), NeuralNet::weight_count + (shape_count * part_size),
            0.03F);
    std::fill_n(&parameters_[NeuralNet::input_biases_at], NeuralNet::input_count, 0.5F);
    compose();
}

// Visits each weight of a kind with each shared parameter that adds to it.
void Learner::for_each_share(auto visit) const {
    for (int kind = 0; kind < kind_count; ++kind) {
        for (const int part : parts_of_kinds_[kind]) {
            const int shared = NeuralNet::weight_count + (part * part_size);
            const bool has_features = !is_blank_[kind] && part > static_cast<int>(Shape::one);
            for (int index = 0; index < feature_count && has_features; ++index) {
                visit(features_of(kind) + index, shared + index);
            }
            for (int priority = 0; priority < NeuralNet::priority_count; ++priority) {
                visit(priority_of(kind, priority), shared + feature_count + priority);
            }
        }
    }
}

void Learner::compose() {
    weights_.assign(parameters_.begin(), parameters_.begin() + NeuralNet::weight_count);
    for_each_share([&](int weight, int shared) { weights_[weight] += parameters_[shared]; });
}

double Learner::learn_score(const Sample& sample) {
    const auto weights_at = [&](int first) { return row_at(weights_, first); };
    const auto links_of = [](int input) { return NeuralNet::hidden_at + (input * hidden_count); };
    std::array<Row, 2> inputs{};
    Row hidden = weights_at(NeuralNet::hidden_biases_at);
    for (const int side : {0, 1}) {
        inputs[side] = weights_at(NeuralNet::input_biases_at + (side * feature_count));
        for (const auto [kind, cells] : sample.tallies[side]) {
            add(inputs[side].data(), weights_at(features_of(kind)), cells);
        }
        for (int index = 0; index < feature_count; ++index) {
            inputs[side][index] = std::max(inputs[side][index], 0.0F);
            add(hidden.data(), weights_at(links_of((side * feature_count) + index)), inputs[side][index]);
        }
    }
    std::ranges::for_each(hidden, [](float& unit) { unit = std::max(unit, 0.0F); });
    const Row outputs = weights_at(NeuralNet::output_at);
    const float chance = std::clamp(1 / (1 + std::exp(-dot(hidden, outputs))), 1e-6F, 1 - 1e-6F);

    const float error = chance - sample.score;
    Row hidden_errors{};
    for (int unit = 0; unit < hidden_count; ++unit) {
        hidden_errors[unit] = static_cast<float>(hidden[unit] > 0) * error * outputs[unit];
    }
    add(&slopes_[NeuralNet::output_at], hidden, error);
    add(&slopes_[NeuralNet::hidden_biases_at], hidden_errors, 1);
    for (const int side : {0, 1}) {
        Row input_errors{};
        for (int index = 0; index < feature_count; ++index) {
            const int links = links_of((side * feature_count) + index);
            add(&slopes_[links], hidden_errors, inputs[side][index]);
            input_errors[index] =
                static_cast<float>(inputs[side][index] > 0) * dot(hidden_errors, weights_at(links));
        }
        add(&slopes_[NeuralNet::input_biases_at + (side * feature_count)], input_errors, 1);
        for (const auto [kind, cells] : sample.tallies[side]) {
            add(&slopes_[features_of(kind)], input_errors,
                is_blank_[kind] ? 0.0F : static_cast<float>(cells));
        }
    }
    return -((sample.score * std::log(chance)) + ((1 - sample.score) * std::log(1 - chance)));
}

// The chance of each choice goes with the exponential of its priorities.
double Learner::learn_move(const Sample& sample) {
    const int to_make = sample.is_defence ? NeuralNet::to_make_in_defence : NeuralNet::to_make;
    const int to_block = sample.is_defence ? NeuralNet::to_block_in_defence : NeuralNet::to_block;
    std::array<float, std::size_t{15} * 15> odds{};
    float total = 0;
    for (std::size_t index = 0; const auto [movers, waiters] : sample.choices) {
        odds[index] =
            std::exp(weights_[priority_of(movers, to_make)] + weights_[priority_of(waiters, to_block)]);
        total += odds[index++];
    }
    for (std::size_t index = 0; const auto [movers, waiters] : sample.choices) {
        const float error = (odds[index] / total) - (index == 0 ? 1.0F : 0.0F);
        slopes_[priority_of(movers, to_make)] += error;
        slopes_[priority_of(waiters, to_block)] += error;
        ++index;
    }
    return sample.choices.empty() ? 0 : -std::log(odds[0] / total);
}

Learner::Loss Learner::learn(std::span<const Sample* const> batch, float rate) {
    constexpr float slope_memory = 0.9F;
    constexpr float square_memory = 0.999F;
    constexpr float fading = 0.05F;  // draws each kind towards its relatives
    std::ranges::fill(slopes_, 0);
    Loss loss;
    for (const Sample* sample : batch) {
        loss.of_scores += learn_score(*sample) / static_cast<double>(batch.size());
        loss.of_moves += learn_move(*sample) / static_cast<double>(batch.size());
    }
    for_each_share([&](int weight, int shared) { slopes_[shared] += slopes_[weight]; });
    const float step = rate * std::sqrt(1 - std::pow(square_memory, static_cast<float>(++steps_)));
    for (int index = 0; index < parameter_count; ++index) {
        const float slope = slopes_[index];
        mean_slopes_[index] += (1 - slope_memory) * (slope - mean_slopes_[index]) + 1e-20F;
        mean_squares_[index] += (1 - square_memory) * ((slope * slope) - mean_squares_[index]) + 1e-20F;
        parameters_[index] -= step * mean_slopes_[index] / (std::sqrt(mean_squares_[index]) + 0.01F);
        parameters_[index] *= index < NeuralNet::input_biases_at ? 1 - (rate * fading) : 1;
    }
    compose();
    return loss;
}

std::vector<std::int16_t> Learner::weights() const {
    std::vector<std::int16_t> whole(weights_.size());
    std::ranges::transform(weights_, whole.begin(), [](float weight) {
        return static_cast<std::int16_t>(
            std::lround(std::clamp(weight, -60.0F, 60.0F) * NeuralNet::weight_unit));
    });
    return whole;
}

}  // namespace ttt::training
