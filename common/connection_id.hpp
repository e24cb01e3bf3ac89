#pragma once

#include <cstdint>

namespace ttt {

// Names one connection inside the server. Never reused, so late work can't reach the wrong client.
enum class ConnectionId : std::uint64_t {};

}  // namespace ttt
