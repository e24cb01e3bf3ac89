#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <asio/ip/tcp.hpp>

#include "common/error.hpp"

// HAProxy's PROXY protocol, versions 1 and 2, by which a proxy says whose connection it carries.
namespace ttt {

inline constexpr std::size_t max_proxy_header_bytes = 4096;

struct ProxyHeader {
    std::size_t bytes_missing = 0;            // a lower bound; the other fields are valid only at 0
    std::optional<asio::ip::address> source;  // none if the connection is the proxy's own
    bool is_secured = false;                  // the proxy has done the encrypting
};

// `bytes` are the start of a connection. Whoever reads only what is missing never reads past the header.
Expected<ProxyHeader> parse_proxy_header(std::string_view bytes);

bool starts_like_proxy_header(std::string_view bytes);

// Makes a header of version 2.
std::string make_proxy_header(const asio::ip::tcp::endpoint& source,
                              const asio::ip::tcp::endpoint& destination, bool is_secured);

}  // namespace ttt
