#pragma once

#include <cstddef>

namespace ttt {

inline constexpr int protocol_version = 1;

inline constexpr std::size_t max_request_bytes = 4096;
inline constexpr std::size_t max_message_bytes = std::size_t{256} * 1024;
inline constexpr int max_request_depth = 8;
inline constexpr std::size_t max_id_bytes = 64;
inline constexpr int default_page_size = 20;
inline constexpr int max_page_size = 100;
inline constexpr int rounds_per_replay = 10;
inline constexpr std::size_t max_watched_matches = 16;
inline constexpr std::size_t max_chat_code_points = 200;
inline constexpr std::size_t max_title_code_points = 60;

}  // namespace ttt
