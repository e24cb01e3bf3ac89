#include "common/system/proxy_header.hpp"

#include <algorithm>
#include <cassert>
#include <sstream>

#include "common/text.hpp"

namespace ttt {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view text_signature = "PROXY ";
constexpr std::string_view binary_signature = "\r\n\r\n\0\r\nQUIT\n"sv;
constexpr std::size_t max_text_bytes = 107;
constexpr std::size_t fixed_binary_bytes = 16;

constexpr char local_command = 0x20;
constexpr char proxy_command = 0x21;
constexpr char tcp_over_ipv4 = 0x11;
constexpr char tcp_over_ipv6 = 0x21;
constexpr char ssl_field = 0x20;
constexpr char client_used_ssl = 0x01;

const Error malformed{"The PROXY header is malformed."};

std::size_t number_at(std::string_view bytes, std::size_t at) {
    return (std::size_t{static_cast<unsigned char>(bytes[at])} << 8U) |
           static_cast<unsigned char>(bytes[at + 1]);
}

std::string two_bytes(std::size_t number) {
    return {static_cast<char>(number >> 8U), static_cast<char>(number)};
}

bool is_port(const std::string& text) {
    const int port = parse_integer(text).value_or(-1);
    return port >= 0 && port <= 65535;
}

// "PROXY TCP4 192.0.2.1 192.0.2.2 50000 7733\r\n"
Expected<ProxyHeader> parse_text(std::string_view bytes) {
    const auto end = bytes.substr(0, max_text_bytes).find('\n');
    if (end == std::string_view::npos) {
        return bytes.size() < max_text_bytes ? Expected<ProxyHeader>({.bytes_missing = 1}) : malformed;
    }
    std::istringstream line{std::string(bytes.substr(0, end))};
    std::array<std::string, 7> words;
    for (std::string& word : words) {
        line >> word;
    }
    const auto& [signature, family, source, destination, source_port, destination_port, extra] = words;
    asio::error_code bad_source;
    asio::error_code bad_destination;
    const auto address = asio::ip::make_address(source, bad_source);
    asio::ip::make_address(destination, bad_destination);
    const bool is_sound = !bad_source && !bad_destination && family == (address.is_v4() ? "TCP4" : "TCP6") &&
                          is_port(source_port) && is_port(destination_port) && extra.empty();
    if (bytes[end - 1] != '\r' || !(is_sound || family == "UNKNOWN")) {
        return malformed;
    }
    return ProxyHeader{.source = is_sound ? std::optional(address) : std::nullopt};
}

template <class IpAddress>
IpAddress address_at_start(std::string_view bytes) {
    typename IpAddress::bytes_type address{};
    std::copy_n(bytes.begin(), address.size(), address.begin());
    return IpAddress(address);
}

// Each field is a type, a length and a value.
bool says_secured(std::string_view fields) {
    for (; fields.size() > 3; fields.remove_prefix(std::min(3 + number_at(fields, 1), fields.size()))) {
        if (fields[0] == ssl_field && number_at(fields, 1) > 0) {
            return (fields[3] & client_used_ssl) != 0;
        }
    }
    return false;
}

Expected<ProxyHeader> parse_binary(std::string_view bytes) {
    const std::size_t length =
        fixed_binary_bytes + (bytes.size() < fixed_binary_bytes ? 0 : number_at(bytes, 14));
    if (length > max_proxy_header_bytes) {
        return Error{"The PROXY header is too long."};
    }
    if (bytes.size() < length) {
        return ProxyHeader{.bytes_missing = length - bytes.size()};
    }
    const char command = bytes[12];
    const char family = bytes[13];
    const std::string_view rest = bytes.substr(fixed_binary_bytes, length - fixed_binary_bytes);
    if (command == local_command ||
        (command == proxy_command && family != tcp_over_ipv4 && family != tcp_over_ipv6)) {
        return ProxyHeader{};
    }
    const std::size_t address_bytes = family == tcp_over_ipv4 ? 12 : 36;
    if (command != proxy_command || rest.size() < address_bytes) {
        return malformed;
    }
    return ProxyHeader{.source = family == tcp_over_ipv4
                                     ? asio::ip::address(address_at_start<asio::ip::address_v4>(rest))
                                     : address_at_start<asio::ip::address_v6>(rest),
                       .is_secured = says_secured(rest.substr(address_bytes))};
}

std::string bytes_of(const asio::ip::address& address) {
    const auto as_text = [](const auto& bytes) { return std::string(bytes.begin(), bytes.end()); };
    return address.is_v4() ? as_text(address.to_v4().to_bytes()) : as_text(address.to_v6().to_bytes());
}

}  // namespace

Expected<ProxyHeader> parse_proxy_header(std::string_view bytes) {
    if (bytes.starts_with(text_signature)) {
        return parse_text(bytes);
    }
    if (text_signature.starts_with(bytes)) {
        return ProxyHeader{.bytes_missing = text_signature.size() - bytes.size()};
    }
    if (binary_signature.starts_with(bytes.substr(0, binary_signature.size()))) {
        return parse_binary(bytes);
    }
    return Error{"This port is for a proxy, and needs a PROXY header."};
}

bool starts_like_proxy_header(std::string_view bytes) {
    return bytes.starts_with("PROXY TCP") || bytes.starts_with(binary_signature);
}

std::string make_proxy_header(const asio::ip::tcp::endpoint& source,
                              const asio::ip::tcp::endpoint& destination, bool is_secured) {
    assert(source.protocol() == destination.protocol());
    std::string rest = bytes_of(source.address()) + bytes_of(destination.address()) +
                       two_bytes(source.port()) + two_bytes(destination.port());
    if (is_secured) {
        const std::string value =
            client_used_ssl + std::string(4, '\xff');  // says that no certificate was verified
        rest += ssl_field + two_bytes(value.size()) + value;
    }
    return std::string(binary_signature) + proxy_command +
           (source.address().is_v4() ? tcp_over_ipv4 : tcp_over_ipv6) + two_bytes(rest.size()) + rest;
}

}  // namespace ttt
