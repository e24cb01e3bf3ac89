#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <variant>

#include "client/shared/connection/addresses.hpp"

namespace ttt::gateway {

struct GatewayOptions {
    std::string host;  // empty for every interface
    std::uint16_t port = 2222;
    std::optional<Address> public_address;  // its port is 0 unless one was given
    client::Addresses server;
    std::string ca_file;
    bool sends_proxy_header = false;
    bool runs_server = false;
    std::filesystem::path state;

    int max_visitors = 500;
    int max_per_address = 100;
    int max_identities = 10'000;
    std::chrono::seconds login_time{120};
    std::chrono::seconds idle_time{3600};
};

// From flags, then TTT_SSH_ variables, then the settings file. Gives the options, or the exit status once
// help, the version or a usage error has been printed.
std::variant<GatewayOptions, int> parse_gateway_options(int argc, const char* const* argv);

}  // namespace ttt::gateway
