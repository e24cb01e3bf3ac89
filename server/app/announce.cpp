#include "server/app/announce.hpp"

#include <iostream>

#include <spdlog/spdlog.h>

#include "common/system/sockets.hpp"

namespace ttt {

void announce(const Ports& ports, const std::optional<Address>& public_address) {
    std::cout << "listening on " << Address{ports.main.host, ports.main.port}.text() << '\n';
    if (ports.metrics) {
        std::cout << "metrics on " << ports.metrics->text() << '\n';
    }
    if (ports.proxy) {
        std::cout << "proxy on " << ports.proxy->text() << '\n';
    }
    std::cout << std::flush;
    for (const auto& [who, address] : invitations_to(ports.main, public_address)) {
        spdlog::info("{} can play with: ttt-client {}", who, address.text());
    }
}

void announce_standby(const std::optional<Address>& metrics) {
    std::cout << "standing by\n";
    if (metrics) {
        std::cout << "metrics on " << metrics->text() << '\n';
    }
    std::cout << std::flush;
}

}  // namespace ttt
