#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "server/ai/training/training.hpp"
#include "server/ai/ultimate/neural_net.hpp"

namespace ttt::training::ultimate {

using ttt::ultimate::BitBoard;
using ttt::ultimate::NeuralNet;

// A position from one of the search's own games, with the score that the network should predict.
struct Sample {
    BitBoard position;
    float score = 0;  // the mover's, from 0 to 1
};

// Fits the network's weights to samples. Each is seen turned or mirrored at random.
class Learner {
public:
    using Sample = ultimate::Sample;

    static constexpr std::size_t batch_size = 2048;
    static constexpr std::size_t max_samples = 40'000'000;  // about 2 GiB
    static constexpr std::size_t times_learned = 8;
    static constexpr std::size_t times_learned_at_last = 128;
    static constexpr float highest_rate = 0.0015F;

    explicit Learner(Random& random);

    // The samples of some games of self-play with the weights as they are, under both rules in turn. The
    // games share all cores, and don't depend on how many there are.
    std::vector<Sample> play(int generation, int games, int nodes_per_move, Random& random) const;

    // Takes one step of gradient descent, and gives the loss before that step.
    Loss learn(std::span<const Sample* const> batch, float rate);

    // The weights in the form that `NeuralNet` takes.
    std::vector<std::int16_t> weights() const;

private:
    Parameters<NeuralNet::weight_count> parameters_;
    SeededRandom symmetries_{1};
};

}  // namespace ttt::training::ultimate
