#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "common/random.hpp"

// What the training of gomoku's network and of Ultimate's have in common.
namespace ttt::training {

// One move of a game of self-play.
template <class Sample>
struct Turn {
    std::optional<Sample> sample;  // none if the search never asks the network about such a position
    double score = 0;              // of the mover's search
    bool is_final = false;         // nothing later bears on its score
};

// Gives each sample its score, of which the share `hindsight` comes from the scores after it. `later` is the
// score of the player who would move after the last turn.
template <class Sample>
std::vector<Sample> scored_samples(std::vector<Turn<Sample>>& turns, double later, double hindsight) {
    std::vector<Sample> samples;
    for (Turn<Sample>& turn : std::views::reverse(turns)) {
        later = turn.is_final ? turn.score : std::lerp(turn.score, 1 - later, hindsight);
        if (turn.sample) {
            samples.push_back(std::move(*turn.sample));
            samples.back().score = static_cast<float>(later);
        }
    }
    return samples;
}

// Mean cross-entropies.
struct Loss {
    double of_scores = 0;
    double of_moves = 0;  // where the network ranks moves
};

inline float chance_of(float log_odds) {
    return std::clamp(1 / (1 + std::exp(-log_odds)), 1e-6F, 1 - 1e-6F);
}

inline float cross_entropy(float chance, float truth) {
    return -((truth * std::log(chance)) + ((1 - truth) * std::log(1 - chance)));
}

// Parameters that learn by gradient descent, with Adam's step sizes.
template <std::size_t Count>
class Parameters {
public:
    // Sets some values at random, within `width` of 0.
    void scatter(int from, int to, float width, Random& random) {
        for (int index = from; index < to; ++index) {
            values[index] = width * (static_cast<float>(random.below(2001)) - 1000) / 1000;
        }
    }

    // Steps down the slopes, and clears them. The first `fading_count` values are also drawn towards 0.
    void step(float rate, std::size_t fading_count) {
        constexpr float slope_memory = 0.9F;
        constexpr float square_memory = 0.999F;
        constexpr float fading = 0.05F;
        const float step = rate * std::sqrt(1 - std::pow(square_memory, static_cast<float>(++steps_)));
        for (std::size_t index = 0; index < Count; ++index) {
            const float slope = std::exchange(slopes[index], 0.0F);
            mean_slopes_[index] += (1 - slope_memory) * (slope - mean_slopes_[index]) + 1e-20F;
            mean_squares_[index] += (1 - square_memory) * ((slope * slope) - mean_squares_[index]) + 1e-20F;
            values[index] -= step * mean_slopes_[index] / (std::sqrt(mean_squares_[index]) + 0.01F);
        }
        for (std::size_t index = 0; index < fading_count; ++index) {
            values[index] *= 1 - (rate * fading);
        }
    }

    alignas(64) std::array<float, Count> values{};
    alignas(64) std::array<float, Count> slopes{};

private:
    std::array<float, Count> mean_slopes_{};
    std::array<float, Count> mean_squares_{};
    int steps_ = 0;
};

// The weights in the form that a network takes: whole numbers of `1 / unit`.
inline std::vector<std::int16_t> whole_weights(std::span<const float> weights, float unit) {
    std::vector<std::int16_t> whole(weights.size());
    std::ranges::transform(weights, whole.begin(), [unit](float weight) {
        return static_cast<std::int16_t>(std::lround(std::clamp(weight, -60.0F, 60.0F) * unit));
    });
    return whole;
}

}  // namespace ttt::training
