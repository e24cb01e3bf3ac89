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

// What the visitor is told, and the log.
std::string_view reason_for(Ending ending);

struct Arrival {
    Descriptor socket;
    Address gateway;  // as they reached it
    std::string proxy_header;
    std::optional<Ending> error;
    bool may_log = false;  // what visitors can cause at will
};

// From the key exchange to the end of the connection, in a process of the visitor's own: so whatever goes
// wrong in it, in libssh too, harms nobody else. SIGTERM ends it in good order.
Ending serve_visitor(Arrival arrival, const GatewayOptions& options, const HostKey& host_key,
                     const std::string& client_program);

}  // namespace ttt::gateway
