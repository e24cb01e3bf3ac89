#pragma once

#include <string_view>

#include "client/gateway/host_key.hpp"
#include "client/gateway/options.hpp"
#include "common/system/descriptor.hpp"

namespace ttt::gateway {

// Why a visit ended. It is the exit status of the visitor's process.
enum class Ending : std::uint8_t {
    left,
    failed,
    full,
    address_full,
    slow_login,
    many_attempts,
    unreadable_key,
    idle,
    stalled,
    flooded,
    stopping
};

// The reason is shown to the visitor, and logged.
std::string_view reason_for(Ending ending);

struct Arrival {
    Descriptor socket;
    Address gateway;  // the address by which the visitor reached the gateway
    std::string proxy_header;
    std::optional<Ending> rejection;
    bool may_log = false;  // whether to log events that visitors can cause at will
};

// Serves a visitor from the key exchange to the end of the connection. Each visitor has a process, so that a
// failure, even in libssh, harms nobody else. SIGTERM ends the visit cleanly.
Ending serve_visitor(Arrival arrival, const GatewayOptions& options, const HostKey& host_key,
                     const std::string& client_program);

}  // namespace ttt::gateway
