#include "server/announce.hpp"

#include <array>
#include <iostream>
#include <memory>
#include <vector>

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <spdlog/spdlog.h>

#include "protocol/address.hpp"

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

void announce(const std::string& address, std::uint16_t port, bool tls) {
    std::cout << "listening on " << Address{address, port}.text() << '\n' << std::flush;
    const auto tell = [&](std::string_view who, const std::string& host) {
        spdlog::info("{} can play with: ttt-client {}", who, Address{host, port, tls}.text());
    };
    if (address == "::" || address == "0.0.0.0") {
        tell("on this machine you", "localhost");
        for (const std::string& outward : outward_addresses()) {
            tell("friends", outward);
        }
    } else {
        tell(address == "::1" || address.starts_with("127.") ? "on this machine you" : "friends", address);
    }
}

}  // namespace ttt
