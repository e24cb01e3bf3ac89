#include <algorithm>
#include <cmath>
#include <numeric>

#include "server/ai/training/gomoku.hpp"

namespace ttt::training::gomoku {
namespace {

constexpr int feature_count = NeuralNet::feature_count;
constexpr int hidden_count = NeuralNet::hidden_count;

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

Learner::Learner(Random& random) {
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
    parameters_.scatter(NeuralNet::hidden_at, NeuralNet::weight_count, 0.25F, random);
    parameters_.scatter(NeuralNet::weight_count + (2 * part_size),
                        NeuralNet::weight_count + (shape_count * part_size), 0.03F, random);
    std::fill_n(&parameters_.values[NeuralNet::input_biases_at], NeuralNet::input_count, 0.5F);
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
    weights_.assign(parameters_.values.begin(), parameters_.values.begin() + NeuralNet::weight_count);
    for_each_share([&](int weight, int shared) { weights_[weight] += parameters_.values[shared]; });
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
    const float chance = chance_of(dot(hidden, outputs));

    const float error = chance - sample.score;
    Row hidden_errors{};
    for (int unit = 0; unit < hidden_count; ++unit) {
        hidden_errors[unit] = static_cast<float>(hidden[unit] > 0) * error * outputs[unit];
    }
    add(&parameters_.slopes[NeuralNet::output_at], hidden, error);
    add(&parameters_.slopes[NeuralNet::hidden_biases_at], hidden_errors, 1);
    for (const int side : {0, 1}) {
        Row input_errors{};
        for (int index = 0; index < feature_count; ++index) {
            const int links = links_of((side * feature_count) + index);
            add(&parameters_.slopes[links], hidden_errors, inputs[side][index]);
            input_errors[index] =
                static_cast<float>(inputs[side][index] > 0) * dot(hidden_errors, weights_at(links));
        }
        add(&parameters_.slopes[NeuralNet::input_biases_at + (side * feature_count)], input_errors, 1);
        for (const auto [kind, cells] : sample.tallies[side]) {
            add(&parameters_.slopes[features_of(kind)], input_errors,
                is_blank_[kind] ? 0.0F : static_cast<float>(cells));
        }
    }
    return cross_entropy(chance, sample.score);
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
        parameters_.slopes[priority_of(movers, to_make)] += error;
        parameters_.slopes[priority_of(waiters, to_block)] += error;
        ++index;
    }
    return sample.choices.empty() ? 0 : -std::log(odds[0] / total);
}

Loss Learner::learn(std::span<const Sample* const> batch, float rate) {
    Loss loss;
    for (const Sample* sample : batch) {
        loss.of_scores += learn_score(*sample) / static_cast<double>(batch.size());
        loss.of_moves += learn_move(*sample) / static_cast<double>(batch.size());
    }
    for_each_share([&](int weight, int shared) { parameters_.slopes[shared] += parameters_.slopes[weight]; });
    parameters_.step(rate, NeuralNet::input_biases_at);  // the fading draws each kind towards its relatives
    compose();
    return loss;
}

std::vector<std::int16_t> Learner::weights() const {
    return whole_weights(weights_, NeuralNet::weight_unit);
}

}  // namespace ttt::training::gomoku
