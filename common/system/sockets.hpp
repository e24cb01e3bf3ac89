#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>

#include "common/system/address.hpp"

namespace ttt {

// Listens on the host's address, or with an empty host on every interface. Throws with the cause.
asio::ip::tcp::acceptor listen_on(asio::io_context& loop, const std::string& host, std::uint16_t port);

// Sends small messages at once, and gives a vanished peer up after about a minute.
void tune_socket(asio::ip::tcp::socket& socket);

// The key for limits by address: an IPv4 address, or an IPv6 network, since one host can have a whole /64.
std::string address_group(const asio::ip::address& address);

struct Invitation {
    std::string_view who;  // "friends", or "on this machine you"
    Address address;
};

// Where people can reach a listener. The host of `bound` is numeric, and a public port of 0 stands for its
// own.
std::vector<Invitation> invitations_to(const Address& bound, const std::optional<Address>& public_address);

// A loopback address as others in the room would reach that port. Any other address comes back unchanged, and
// so does one whose certificate has to match its name, or one that listens only on loopback. A port that
// only root may bind is taken to listen everywhere.
Address as_others_reach(const Address& address);

// Raises the process's limit on descriptors as far as it may, and gives the new limit.
int raise_descriptor_limit();

}  // namespace ttt
