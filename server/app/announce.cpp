#include "server/app/announce.hpp"

#include <array>
#include <iostream>
#include <memory>
#include <vector>

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <spdlog/spdlog.h>

namespace ttt {
namespace {

// The IPv4 addresses at which other machines may reach this one.
std::vector<std::string> outward_addresses() {
    ifaddrs* first = nullptr;
    if (::getifaddrs(&first) != 0) {
        return {};
    }
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, ::freeifaddrs);
    std::vector<std::string> addresses;
    for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
        const bool is_outward = (entry->ifa_flags & (IFF_UP | IFF_LOOPBACK)) == IFF_UP;
        if (is_outward && entry->ifa_addr != nullptr && entry->ifa_addr->sa_family == AF_INET) {
            std::array<char, INET_ADDRSTRLEN> text{};
            const auto* ipv4 = reinterpret_cast<const sockaddr_in*>(entry->ifa_addr);
            addresses.emplace_back(::inet_ntop(AF_INET, &ipv4->sin_addr, text.data(), text.size()));
        }
    }
    return addresses;
}

}  // namespace

void announce(const Address& bound, const std::optional<Address>& public_address,
              const std::optional<Address>& metrics) {
    const std::string& address = bound.host;
    std::cout << "listening on " << Address{address, bound.port}.text() << '\n';
    if (metrics) {
        std::cout << "metrics on " << metrics->text() << '\n';
    }
    std::cout << std::flush;
    const auto tell = [&](std::string_view who, const std::string& host) {
        spdlog::info("{} can play with: ttt-client {}", who, Address{host, bound.port, bound.tls}.text());
    };
    if (public_address) {
        const std::uint16_t port = public_address->port != 0 ? public_address->port : bound.port;
        spdlog::info("friends can play with: ttt-client {}",
                     Address{public_address->host, port, public_address->tls || bound.tls}.text());
    } else if (address == "::" || address == "0.0.0.0") {
        tell("on this machine you", "localhost");
        for (const std::string& outward : outward_addresses()) {
            tell("friends", outward);
        }
    } else {
        tell(address == "::1" || address.starts_with("127.") ? "on this machine you" : "friends", address);
    }
}

}  // namespace ttt
