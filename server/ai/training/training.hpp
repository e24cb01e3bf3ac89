#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "common/random.hpp"
#include "server/ai/engine/neural_net.hpp"

namespace ttt::training {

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

// Plays one game from a random opening, with a few stray moves so that poor positions are seen too.
std::vector<Sample> samples_from_game(const NeuralNet& network, int nodes_per_move, Random& random);

// Fits the network's weights to samples, by gradient descent with Adam's step sizes.
class Learner {
public:
    // Mean cross-entropies.
    struct Loss {
        double of_scores = 0;
        double of_moves = 0;
    };

    explicit Learner(Random& random);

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
    std::vector<float> parameters_;
    std::vector<float> weights_;
    std::vector<float> slopes_;  // by parameter
    std::vector<float> mean_slopes_;
    std::vector<float> mean_squares_;
    int steps_ = 0;
};

}  // namespace ttt::training
