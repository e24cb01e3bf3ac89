#include "common/system/address.hpp"

#include "common/text.hpp"

namespace ttt {
namespace {

constexpr std::string_view tls_scheme = "tls://";

bool is_host(std::string_view host) {
    constexpr std::size_t max_host_bytes = 253;
    return !host.empty() && host.size() <= max_host_bytes &&
           host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_:%") == std::string_view::npos;
}

}  // namespace

std::string Address::text() const {
    const bool is_ipv6 = host.find(':') != std::string::npos;
    return std::string(tls ? tls_scheme : "") + (is_ipv6 ? "[" + host + "]" : host) + ":" +
           std::to_string(port);
}

Expected<Address> parse_address(std::string_view text, std::uint16_t port_if_none) {
    const std::string lower = ascii_lower(trimmed(text));
    std::string_view host = lower;
    const bool tls = host.starts_with(tls_scheme);
    host.remove_prefix(tls ? tls_scheme.size() : 0);

    int port = port_if_none;
    bool is_port_valid = true;
    const auto colon = host.rfind(':');
    if (colon != std::string_view::npos && (colon == host.find(':') || host[colon - 1] == ']')) {
        port = parse_integer(host.substr(colon + 1)).value_or(0);
        is_port_valid = port >= 1 && port <= 65535;
        host = host.substr(0, colon);
    }
    if (host.starts_with('[') && host.ends_with(']')) {
        host = host.substr(1, host.size() - 2);
    }
    if (!is_host(host) || !is_port_valid) {
        return Error{
            "'" + printable(text) +
            "' is not a server's address: write HOST, HOST:PORT or [IPv6]:PORT, with a port from 1 to "
            "65535, after tls:// if the server speaks TLS"};
    }
    return Address{std::string(host), static_cast<std::uint16_t>(port), tls};
}

}  // namespace ttt
