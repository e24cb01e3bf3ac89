#pragma once

#include <array>
#include <cstdint>
#include <vector>

// The layers of Ultimate's network that follow the players' sums. They use whole numbers, so every processor
// gives the same scores.
namespace ttt::ultimate {

inline constexpr int lane_count = 64;           // in a row
inline constexpr int input_count = lane_count;  // half from each player
inline constexpr int hidden_count = 16;
inline constexpr int weight_unit = 512;     // a weight is stored as a whole number of these parts
inline constexpr int input_unit = 4096;     // likewise for an input
inline constexpr int estimate_unit = 1024;  // and for a hidden unit, and the log-odds

struct alignas(64) Row {
    std::array<std::int16_t, lane_count> lanes;

    friend Row operator+(const Row& one, const Row& other) {
        Row result{};
#pragma GCC unroll 64
        for (int lane = 0; lane < lane_count; ++lane) {
            result.lanes[lane] = static_cast<std::int16_t>(one.lanes[lane] + other.lanes[lane]);
        }
        return result;
    }

    friend Row operator-(const Row& one, const Row& other) {
        Row result{};
#pragma GCC unroll 64
        for (int lane = 0; lane < lane_count; ++lane) {
            result.lanes[lane] = static_cast<std::int16_t>(one.lanes[lane] - other.lanes[lane]);
        }
        return result;
    }
};

// The rows that add up to the lanes of the mover and of the waiter.
struct Terms {
    std::array<const Row*, 3> movers;
    std::array<const Row*, 2> waiters;
};

// Each of a player's lanes is held between 0 and 1, and the first half are multiplied by the second. Those
// products are the inputs of one hidden layer.
struct Layers {
    // By pair of inputs and then by hidden unit, which is the order in which vector instructions take them.
    alignas(64) std::array<std::array<std::array<std::int16_t, 2>, hidden_count>, input_count / 2> hidden;
    std::array<std::int32_t, hidden_count> hidden_biases;
    std::array<std::int32_t, hidden_count> output;
    std::int32_t output_bias;
};

// Gives the log-odds that the mover wins, with a tie as half a win.
using LayerFunction = int (*)(const Layers& layers, const Terms& terms);

// The functions that this processor can run, the quickest first. All give the same results.
std::vector<LayerFunction> layer_functions();

}  // namespace ttt::ultimate
