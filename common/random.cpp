#include "common/random.hpp"

#include <string_view>

namespace ttt {

std::string Random::code(std::size_t length) {
    constexpr std::string_view alphabet = "23456789abcdefghjkmnpqrstuvwxyz";
    std::string text;
    while (text.size() < length) {
        text += alphabet[below(alphabet.size())];
    }
    return text;
}

std::uint64_t SeededRandom::next() {
    state_ += 0x9E3779B97F4A7C15;
    std::uint64_t bits = state_;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31U);
}

}  // namespace ttt
