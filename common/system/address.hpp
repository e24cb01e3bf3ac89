#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/error.hpp"

namespace ttt {

inline constexpr std::uint16_t default_port = 7733;

// Where a server is, and whether it speaks TLS.
struct Address {
    std::string host = "localhost";
    std::uint16_t port = default_port;
    bool tls = false;

    // The full address, in the form that `parse_address` takes.
    std::string text() const;
};

// HOST, HOST:PORT or [IPv6]:PORT, or one of them after tls://.
Expected<Address> parse_address(std::string_view text, std::uint16_t port_if_none = default_port);

}  // namespace ttt
