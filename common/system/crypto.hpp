#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/random.hpp"

namespace ttt {

// The source of tokens, ids and codes.
class SecureRandom final : public Random {
public:
    std::uint64_t next() override;

private:
    std::array<std::uint64_t, 64> words_{};
    std::size_t unused_ = 0;
};

// SHA-256, as 64 hexadecimal digits.
std::string sha256_hex(std::string_view bytes);

// Takes the same time wherever the strings differ.
bool equal_in_constant_time(std::string_view left, std::string_view right);

}  // namespace ttt
