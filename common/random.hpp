#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

namespace ttt {

// A source of random bits: cryptographic in the programs, seeded in tests.
class Random {
public:
    virtual ~Random() = default;
    virtual std::uint64_t next() = 0;

    // From 0 to `bound` - 1. For small bounds the bias is far too slight to matter.
    std::size_t below(std::size_t bound) { return next() % bound; }

    // Unlike std::shuffle, it gives the same order on every platform.
    void shuffle(auto& items) {
        for (std::size_t count = 1; count <= items.size(); ++count) {
            std::swap(items[count - 1], items[below(count)]);
        }
    }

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
