#include "server/ai/ultimate/neural_net.hpp"

#include <algorithm>

#include "server/ai/vectorised.hpp"

namespace ttt::ultimate {

NeuralNet::NeuralNet(Weights weights, LayerFunction log_odds) : log_odds_(log_odds) {
    const auto row_of = [&](int feature) {
        Row row{};
        std::copy_n(&weights[std::size_t{lane_count} * feature], lane_count, row.lanes.begin());
        return row;
    };
    const auto sum_of = [&](const Features& features) {
        Row sum{};
        for (const int feature : features.all()) {
            sum = sum + row_of(feature);
        }
        return sum;
    };
    rows_.reserve(9 * kinds_->all.size());
    target_rows_.reserve(9 * kinds_->all.size());
    for (int board = 0; board < 9; ++board) {
        for (const BoardKind& kind : kinds_->all) {
            Features anywhere;
            anywhere.add_board(kind, board);
            rows_.push_back(sum_of(anywhere));
            Features as_target;
            as_target.add_target(kind, board);
            target_rows_.push_back(sum_of(as_target));
        }
    }
    free_choice_ = row_of(free_choice_feature);
    for (const int rule : {0, 1}) {
        rules_[rule] = row_of(rule_features_at + rule);
        const auto own = weights.subspan(layers_at + (rule * layers_size), layers_size);
        Layers& layers = layers_[rule];
        for (int unit = 0; unit < hidden_count; ++unit) {
            for (int input = 0; input < input_count; ++input) {
                layers.hidden[input / 2][unit][input % 2] = own[hidden_at + (unit * input_count) + input];
            }
            layers.hidden_biases[unit] = own[hidden_biases_at + unit] * input_unit;
            layers.output[unit] = own[output_at + unit];
        }
        layers.output_bias = own[output_bias_at] * estimate_unit;
    }
}

NeuralNet::Weights NeuralNet::trained_weights() {
    static constexpr std::array<std::int16_t, weight_count> weights{
#include "server/ai/ultimate/weights.inc"
    };
    return weights;
}

const NeuralNet& NeuralNet::trained() {
    static const NeuralNet network(trained_weights());
    return network;
}

NeuralNet::Sums NeuralNet::sums_without(const BitBoard& position, int board) const {
    Sums sums{};
    for (const int player : {0, 1}) {
        sums[player] = rules_[position.counts_boards() ? 1 : 0] - rows_[row_index(position, player, board)];
        for (int each = 0; each < 9; ++each) {
            sums[player] = sums[player] + rows_[row_index(position, player, each)];
        }
    }
    return sums;
}

TTT_VECTORISED void NeuralNet::exchange(const Sums& from, const BitBoard& position, int put_in, int left_out,
                                        Sums& to) const {
    for (const int player : {0, 1}) {
        to[player] = from[player] + rows_[row_index(position, player, put_in)] -
                     rows_[row_index(position, player, left_out)];
    }
}

int NeuralNet::estimate(const Sums& others, const BitBoard& position, int board) const {
    const int mover = position.mover();
    const Nine allowed = position.allowed_boards();
    const Row& target = target_rows_[row_index(position, mover, std::countr_zero(allowed))];
    const Terms terms{{&others[mover], &rows_[row_index(position, mover, board)],
                       std::has_single_bit(allowed) ? &target : &free_choice_},
                      {&others[1 - mover], &rows_[row_index(position, 1 - mover, board)]}};
    return std::clamp(log_odds_(layers_[position.counts_boards() ? 1 : 0], terms), -max_estimate,
                      max_estimate);
}

}  // namespace ttt::ultimate
