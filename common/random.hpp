#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace ttt {

// A source of random bits: cryptographic in the programs, seeded in tests.
class Random {
public:
    virtual ~Random() = default;
    virtual std::uint64_t next() = 0;

    // From 0 to `bound` - 1. For small bounds the bias is far too slight to matter.
    std::size_t below(std::size_t bound) { return next() % bound; }

    // Lower-case letters and digits that can be read aloud and typed: no 0, 1, i, l or o.
    std::string code(std::size_t length);
};

// SplitMix64: a seed gives the same bits on every platform.
class SeededRandom final : public Random {
public:
    explicit SeededRandom(std::uint64_t seed) : state_(seed) {}
    std::uint64_t next() override;

private:
    std::uint64_t state_;
};

}  // namespace ttt
