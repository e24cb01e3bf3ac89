#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "common/error.hpp"

// A token is the secret that proves who owns a name.
namespace ttt {

constexpr bool is_valid_token(std::string_view token) {
    return token.size() >= 16 && token.size() <= 128 &&
           std::ranges::all_of(token, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

MaybeError validate_password(std::string_view password);

// The length of the tokens that our own programs make.
inline constexpr std::size_t token_length = 20;

// A token as it is shown, such as 7KQM-2XW9-D4FA-HH3N-B8RT.
std::string recovery_code_of(std::string_view token);

// Takes a recovery code in any letter case, with or without dashes, or else a bot's token as it is.
Expected<std::string> parse_recovery_code(std::string_view line);

}  // namespace ttt
