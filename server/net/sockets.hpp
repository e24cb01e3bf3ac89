#pragma once

#include <cstdint>
#include <string>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>

namespace ttt {

// Listens on the host's address, or with an empty host on every interface. Throws with the cause.
asio::ip::tcp::acceptor listen_on(asio::io_context& loop, const std::string& host, std::uint16_t port);

// Sends small messages at once, and gives a vanished peer up after about a minute.
void tune_socket(asio::ip::tcp::socket& socket);

// What limits are kept by: an IPv4 address, or an IPv6 network, since one host can have a whole /64.
std::string address_group(const asio::ip::address& address);

// Raises the process's limit on descriptors as far as it may, and gives the new limit.
int raise_descriptor_limit();

}  // namespace ttt
