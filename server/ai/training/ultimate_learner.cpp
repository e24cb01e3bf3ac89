#include <algorithm>

#include "server/ai/symmetry.hpp"
#include "server/ai/training/ultimate.hpp"
#include "server/ai/vectorised.hpp"

namespace ttt::training::ultimate {
namespace {

using ttt::ultimate::all_nine;
using ttt::ultimate::Features;
using ttt::ultimate::hidden_count;
using ttt::ultimate::input_count;
using ttt::ultimate::lane_count;
using ttt::ultimate::Nine;

constexpr int pair_count = lane_count / 2;

using Row = std::array<float, lane_count>;
static_assert(input_count == lane_count);

// Each set of places under each of the square's eight symmetries.
constexpr auto images = [] {
    std::array<std::array<std::uint16_t, all_nine + 1>, symmetry_count> table{};
    for (unsigned symmetry = 0; symmetry < table.size(); ++symmetry) {
        for (Nine set = 1; set <= all_nine; ++set) {
            const int place = std::countr_zero(set);
            const Position cell = mirrored({place / 3, place % 3}, 3, symmetry);
            const int image = (3 * cell.row) + cell.col;
            table[symmetry][set] =
                static_cast<std::uint16_t>(table[symmetry][set & (set - 1)] | (1U << image));
        }
    }
    return table;
}();

Features features_of(const BitBoard& position, int player, std::size_t symmetry) {
    const ttt::ultimate::BoardKinds& kinds = ttt::ultimate::board_kinds();
    const auto& image = images[symmetry];
    const auto kind_of = [&](int board) {
        return kinds.all[kinds.index_of(image[position.marks(player, board)],
                                        image[position.marks(1 - player, board)])];
    };
    Features features;
    features.add(ttt::ultimate::rule_features_at + (position.counts_boards() ? 1 : 0));
    for (int board = 0; board < 9; ++board) {
        features.add_board(kind_of(board), std::countr_zero(image[1U << board]));
    }
    const Nine allowed = position.allowed_boards();
    if (player == position.mover() && std::has_single_bit(allowed)) {
        features.add_target(kind_of(std::countr_zero(allowed)), std::countr_zero(image[allowed]));
    } else if (player == position.mover()) {
        features.add(ttt::ultimate::free_choice_feature);
    }
    return features;
}

// A compiler vector type, which may lie anywhere among floats.
constexpr int width = 8;
using Floats = float __attribute__((vector_size(width * sizeof(float)), aligned(sizeof(float))));

// Adds a multiple of one row to another.
void add(float* sums, const float* row, float times) {
#pragma GCC unroll 16
    for (int lane = 0; lane < lane_count; lane += width) {
        *reinterpret_cast<Floats*>(sums + lane) += times * *reinterpret_cast<const Floats*>(row + lane);
    }
}

float dot(const float* one, const float* other) {
    Floats parts{};
#pragma GCC unroll 16
    for (int lane = 0; lane < lane_count; lane += width) {
        parts +=
            *reinterpret_cast<const Floats*>(one + lane) * *reinterpret_cast<const Floats*>(other + lane);
    }
    return ((parts[0] + parts[4]) + (parts[1] + parts[5])) + ((parts[2] + parts[6]) + (parts[3] + parts[7]));
}

// Adds the sample's gradient to the slopes, and gives its loss.
TTT_VECTORISED float learn_sample(const Sample& sample, std::size_t symmetry, const float* weights,
                                  float* slopes) {
    const int mover = sample.position.mover();
    const std::array sides{features_of(sample.position, mover, symmetry),
                           features_of(sample.position, 1 - mover, symmetry)};
    std::array<Row, 2> lanes{};
    Row inputs{};
    for (const int side : {0, 1}) {
        Row sums{};
        for (const std::size_t feature : sides[side].all()) {
            add(sums.data(), weights + (feature * lane_count), 1);
        }
        std::ranges::transform(sums, lanes[side].begin(),
                               [](float sum) { return std::min(std::max(sum, 0.0F), 1.0F); });
        for (int pair = 0; pair < pair_count; ++pair) {
            inputs[(side * pair_count) + pair] = lanes[side][pair] * lanes[side][pair_count + pair];
        }
    }
    const int layers = NeuralNet::layers_at + (sample.position.counts_boards() ? NeuralNet::layers_size : 0);
    const auto links_of = [layers](int unit) { return layers + NeuralNet::hidden_at + (unit * input_count); };
    std::array<float, hidden_count> hidden{};
    float log_odds = weights[layers + NeuralNet::output_bias_at];
    for (int unit = 0; unit < hidden_count; ++unit) {
        hidden[unit] = std::max(dot(inputs.data(), weights + links_of(unit)) +
                                    weights[layers + NeuralNet::hidden_biases_at + unit],
                                0.0F);
        log_odds += hidden[unit] * weights[layers + NeuralNet::output_at + unit];
    }
    const float chance = chance_of(log_odds);

    const float error = chance - sample.score;
    slopes[layers + NeuralNet::output_bias_at] += error;
    Row input_errors{};
    for (int unit = 0; unit < hidden_count; ++unit) {
        const float unit_error =
            static_cast<float>(hidden[unit] > 0) * error * weights[layers + NeuralNet::output_at + unit];
        slopes[layers + NeuralNet::output_at + unit] += error * hidden[unit];
        slopes[layers + NeuralNet::hidden_biases_at + unit] += unit_error;
        add(slopes + links_of(unit), inputs.data(), unit_error);
        add(input_errors.data(), weights + links_of(unit), unit_error);
    }
    for (const int side : {0, 1}) {
        Row errors{};
        const auto passes = [](float lane) { return static_cast<float>(lane * (1 - lane) > 0); };
        for (int pair = 0; pair < pair_count; ++pair) {
            const float first = lanes[side][pair];
            const float second = lanes[side][pair_count + pair];
            errors[pair] = passes(first) * second * input_errors[(side * pair_count) + pair];
            errors[pair_count + pair] = passes(second) * first * input_errors[(side * pair_count) + pair];
        }
        for (const std::size_t feature : sides[side].all()) {
            add(slopes + (feature * lane_count), errors.data(), 1);
        }
    }
    return cross_entropy(chance, sample.score);
}

}  // namespace

Learner::Learner(Random& random) {
    parameters_.scatter(0, NeuralNet::layers_at, 0.03F, random);
    parameters_.scatter(NeuralNet::layers_at, NeuralNet::weight_count, 0.3F, random);
    std::fill_n(&parameters_.values[std::size_t{lane_count} * ttt::ultimate::rule_features_at],
                2 * lane_count, 0.5F);
}

Loss Learner::learn(std::span<const Sample* const> batch, float rate) {
    Loss loss;
    for (const Sample* sample : batch) {
        __builtin_prefetch(sample);
    }
    for (const Sample* sample : batch) {
        loss.of_scores += learn_sample(*sample, symmetries_.below(images.size()), parameters_.values.data(),
                                       parameters_.slopes.data());
    }
    loss.of_scores /= static_cast<double>(batch.size());
    parameters_.step(rate, std::size_t{lane_count} * ttt::ultimate::free_choice_feature);
    return loss;
}

std::vector<std::int16_t> Learner::weights() const {
    return whole_weights(parameters_.values, ttt::ultimate::weight_unit);
}

}  // namespace ttt::training::ultimate
