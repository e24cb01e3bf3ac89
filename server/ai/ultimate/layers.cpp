#include "server/ai/ultimate/layers.hpp"

#include <algorithm>
#include <cstring>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace ttt::ultimate {
namespace {

constexpr int pair_count = lane_count / 2;

// Two lanes are shifted left, so that the high half of their product is an input.
constexpr int lane_shift = 5;
static_assert(((weight_unit << lane_shift) * (weight_unit << lane_shift)) >> 16 == input_unit);

constexpr int hidden_shift = 11;
static_assert((input_unit * weight_unit) >> hidden_shift == estimate_unit);

int log_odds_on_any_processor(const Layers& layers, const Terms& terms) {
    const std::array sides{*terms.movers[0] + *terms.movers[1] + *terms.movers[2],
                           *terms.waiters[0] + *terms.waiters[1]};
    std::array<std::int16_t, input_count> inputs{};
    for (const int side : {0, 1}) {
        const auto factor = [&](int lane) {
            return std::clamp<int>(sides[side].lanes[lane], 0, weight_unit) << lane_shift;
        };
        for (int lane = 0; lane < pair_count; ++lane) {
            inputs[(side * pair_count) + lane] =
                static_cast<std::int16_t>((factor(lane) * factor(pair_count + lane)) >> 16);
        }
    }
    std::array<std::int32_t, hidden_count> hidden = layers.hidden_biases;
    for (std::size_t pair = 0; pair < layers.hidden.size(); ++pair) {
        for (int unit = 0; unit < hidden_count; ++unit) {
            hidden[unit] += (inputs[2 * pair] * layers.hidden[pair][unit][0]) +
                            (inputs[(2 * pair) + 1] * layers.hidden[pair][unit][1]);
        }
    }
    int output = layers.output_bias;
    for (int unit = 0; unit < hidden_count; ++unit) {
        output += (std::max(hidden[unit], 0) >> hidden_shift) * layers.output[unit];
    }
    return output / weight_unit;
}

#ifdef __x86_64__
// NOLINTBEGIN(portability-simd-intrinsics): the compiler doesn't find these instructions by itself
[[gnu::target("avx2")]] inline __m256i load(const void* numbers) {
    return _mm256_load_si256(static_cast<const __m256i*>(numbers));
}

template <std::size_t Count>
[[gnu::target("avx2")]] inline __m256i factors_at(const std::array<const Row*, Count>& rows, int lane) {
    __m256i sums = load(&rows[0]->lanes[lane]);
    for (std::size_t index = 1; index < Count; ++index) {
        sums = _mm256_add_epi16(sums, load(&rows[index]->lanes[lane]));
    }
    sums = _mm256_min_epi16(_mm256_max_epi16(sums, _mm256_setzero_si256()), _mm256_set1_epi16(weight_unit));
    return _mm256_slli_epi16(sums, lane_shift);
}

template <std::size_t Count>
[[gnu::target("avx2")]] inline void multiply_lanes(const std::array<const Row*, Count>& rows,
                                                   std::int32_t* pairs) {
#pragma GCC unroll 2
    for (int lane = 0; lane < pair_count; lane += 16) {
        const __m256i products =
            _mm256_mulhi_epi16(factors_at(rows, lane), factors_at(rows, pair_count + lane));
        std::memcpy(pairs + (lane / 2), &products, sizeof products);
    }
}

[[gnu::target("avx2")]] inline __m256i outputs_of(__m256i hidden, const std::int32_t* weights) {
    return _mm256_mullo_epi32(
        _mm256_srai_epi32(_mm256_max_epi32(hidden, _mm256_setzero_si256()), hidden_shift), load(weights));
}

[[gnu::target("avx2")]] int log_odds_with_avx2(const Layers& layers, const Terms& terms) {
    static_assert(hidden_count == 16);
    alignas(32) std::array<std::int32_t, input_count / 2> pairs;  // of inputs; left unset for speed
    multiply_lanes(terms.movers, pairs.data());
    multiply_lanes(terms.waiters, &pairs[pair_count / 2]);
    __m256i low = load(layers.hidden_biases.data());
    __m256i high = load(&layers.hidden_biases[8]);
#pragma GCC unroll 4
    for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
        const __m256i inputs = _mm256_set1_epi32(pairs[pair]);
        low = _mm256_add_epi32(low, _mm256_madd_epi16(inputs, load(layers.hidden[pair].data())));
        high = _mm256_add_epi32(high, _mm256_madd_epi16(inputs, load(&layers.hidden[pair][8])));
    }
    const __m256i eight =
        _mm256_add_epi32(outputs_of(low, layers.output.data()), outputs_of(high, &layers.output[8]));
    const __m128i four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
    const __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    return (_mm_cvtsi128_si32(two) + _mm_extract_epi32(two, 1) + layers.output_bias) / weight_unit;
}

// A player's 32 products, as 16 pairs.
template <std::size_t Count>
[[gnu::target("avx512bw")]] inline __m512i products_of(const std::array<const Row*, Count>& rows) {
    static_assert(pair_count == 32);
    __m512i first = _mm512_load_si512(rows[0]->lanes.data());
    __m512i second = _mm512_load_si512(&rows[0]->lanes[pair_count]);
    for (std::size_t index = 1; index < Count; ++index) {
        first = _mm512_add_epi16(first, _mm512_load_si512(rows[index]->lanes.data()));
        second = _mm512_add_epi16(second, _mm512_load_si512(&rows[index]->lanes[pair_count]));
    }
    const __m512i zero = _mm512_setzero_si512();
    const __m512i one = _mm512_set1_epi16(weight_unit);
    return _mm512_mulhi_epi16(
        _mm512_slli_epi16(_mm512_min_epi16(_mm512_max_epi16(first, zero), one), lane_shift),
        _mm512_slli_epi16(_mm512_min_epi16(_mm512_max_epi16(second, zero), one), lane_shift));
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"  // GCC 12 warns of its own header
[[gnu::target("avx512bw,avx512vnni")]] int log_odds_with_avx512(const Layers& layers, const Terms& terms) {
    alignas(64) std::array<std::int32_t, input_count / 2> pairs;  // of inputs; left unset for speed
    _mm512_store_si512(pairs.data(), products_of(terms.movers));
    _mm512_store_si512(&pairs[pair_count / 2], products_of(terms.waiters));
    // Four sums, so that no instruction waits for the one before.
    __m512i first = _mm512_load_si512(layers.hidden_biases.data());
    __m512i second = _mm512_setzero_si512();
    __m512i third = second;
    __m512i fourth = second;
#pragma GCC unroll 1
    for (std::size_t pair = 0; pair < pairs.size(); pair += 4) {
        first = _mm512_dpwssd_epi32(first, _mm512_set1_epi32(pairs[pair]),
                                    _mm512_load_si512(layers.hidden[pair].data()));
        second = _mm512_dpwssd_epi32(second, _mm512_set1_epi32(pairs[pair + 1]),
                                     _mm512_load_si512(layers.hidden[pair + 1].data()));
        third = _mm512_dpwssd_epi32(third, _mm512_set1_epi32(pairs[pair + 2]),
                                    _mm512_load_si512(layers.hidden[pair + 2].data()));
        fourth = _mm512_dpwssd_epi32(fourth, _mm512_set1_epi32(pairs[pair + 3]),
                                     _mm512_load_si512(layers.hidden[pair + 3].data()));
    }
    const __m512i hidden =
        _mm512_max_epi32(_mm512_add_epi32(_mm512_add_epi32(first, second), _mm512_add_epi32(third, fourth)),
                         _mm512_setzero_si512());
    const __m512i outputs =
        _mm512_mullo_epi32(_mm512_srai_epi32(hidden, hidden_shift), _mm512_load_si512(layers.output.data()));
    return (_mm512_reduce_add_epi32(outputs) + layers.output_bias) / weight_unit;
}
#pragma GCC diagnostic pop
// NOLINTEND(portability-simd-intrinsics)
#endif

}  // namespace

std::vector<LayerFunction> layer_functions() {
    std::vector<LayerFunction> functions;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vnni")) {
        functions.push_back(log_odds_with_avx512);
    }
    if (__builtin_cpu_supports("avx2")) {
        functions.push_back(log_odds_with_avx2);
    }
#endif
    functions.push_back(log_odds_on_any_processor);
    return functions;
}

}  // namespace ttt::ultimate
