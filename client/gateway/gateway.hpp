#pragma once

#include <string>

#include "client/gateway/options.hpp"

namespace ttt::gateway {

// Until SIGINT or SIGTERM. Throws if it can't start, or if a server of its own ends.
void run_gateway(GatewayOptions options);

// A line on standard error, with the time. It is made printable, and is dropped if nobody is reading.
void log_line(const std::string& text);

}  // namespace ttt::gateway
