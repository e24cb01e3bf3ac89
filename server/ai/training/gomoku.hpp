#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "server/ai/engine/neural_net.hpp"
#include "server/ai/training/training.hpp"

namespace ttt::training::gomoku {

// A position from one of the engine's own games, with the score and the move that the network should predict.
struct Sample {
    struct Tally {
        std::uint16_t kind;
        std::uint16_t cells;
    };

    struct Choice {
        std::uint16_t movers_kind;
        std::uint16_t waiters_kind;
    };

    std::array<std::vector<Tally>, 2> tallies;  // the mover's and the waiter's
    std::vector<Choice> choices;                // the best first; none if all lose
    bool is_defence = false;
    float score = 0;  // the mover's, from 0 to 1
};

inline constexpr int part_size = NeuralNet::feature_count + NeuralNet::priority_count;

// Fits the network's weights to samples.
class Learner {
public:
    using Sample = gomoku::Sample;

    static constexpr std::size_t batch_size = 512;
    static constexpr std::size_t max_samples = 2'000'000;  // about 1.5 GiB
    static constexpr std::size_t times_learned = 12;
    static constexpr std::size_t times_learned_at_last = times_learned;
    static constexpr float highest_rate = 0.004F;

    explicit Learner(Random& random);

    // The samples of some games of self-play with the weights as they are. The first generations are short
    // and shallow, since their games teach only the plainest things.
    std::vector<Sample> play(int generation, int games, int nodes_per_move, Random& random) const;

    // Takes one step of gradient descent, and gives the loss before that step.
    Loss learn(std::span<const Sample* const> batch, float rate);

    // The weights in the form that `NeuralNet` takes.
    std::vector<std::int16_t> weights() const;

private:
    double learn_score(const Sample& sample);
    double learn_move(const Sample& sample);
    void for_each_share(auto visit) const;
    void compose();

    // A kind's weights are its own plus a share from each of its shapes and from its threat, so that a rare
    // kind starts out like its relatives. Those shares follow the network's weights in `parameters_`.
    std::array<std::vector<int>, kind_count> parts_of_kinds_;
    // Blank kinds fill most of a board, and would only add rounding errors.
    std::array<bool, kind_count> is_blank_{};
    Parameters<NeuralNet::weight_count + ((shape_count + threat_count) * part_size)> parameters_;
    std::vector<float> weights_;
};

}  // namespace ttt::training::gomoku
