#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace ttt {

inline constexpr int protocol_version = 1;

inline constexpr std::size_t max_request_bytes = 4096;
inline constexpr std::size_t max_message_bytes = std::size_t{256} * 1024;
inline constexpr int max_request_depth = 8;
inline constexpr std::size_t max_id_bytes = 64;
inline constexpr int default_page_size = 20;
inline constexpr int max_page_size = 100;
inline constexpr int rounds_per_replay = 10;
inline constexpr std::size_t max_chat_code_points = 200;

constexpr bool is_valid_token(std::string_view token) {
    return token.size() >= 16 && token.size() <= 128 &&
           std::ranges::all_of(token, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

}  // namespace ttt
