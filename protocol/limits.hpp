#pragma once

#include <cstddef>
#include <cstdint>

namespace ttt {

inline constexpr int protocol_version = 1;
inline constexpr std::uint16_t default_port = 7733;

inline constexpr std::size_t max_request_bytes = 4096;
inline constexpr std::size_t max_message_bytes = std::size_t{256} * 1024;
inline constexpr int max_request_depth = 8;
inline constexpr std::size_t max_id_bytes = 64;
inline constexpr std::size_t min_token_bytes = 16;
inline constexpr std::size_t max_token_bytes = 128;
inline constexpr int default_page_size = 20;
inline constexpr int max_page_size = 100;

}  // namespace ttt
