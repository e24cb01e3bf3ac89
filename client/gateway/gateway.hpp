#pragma once

#include <string>

#include "client/gateway/options.hpp"

namespace ttt::gateway {

// Runs until SIGINT or SIGTERM. Throws if the gateway can't start, or if a server that it started ends.
void run_gateway(GatewayOptions options);

// Writes a printable line with the time to standard error. The line is dropped if nobody is reading.
void log_line(const std::string& text);

}  // namespace ttt::gateway
