#pragma once

#include "client/gateway/options.hpp"

namespace ttt::gateway {

// Until SIGINT or SIGTERM. Throws if it can't start, or if a server of its own ends.
void run_gateway(GatewayOptions options);

}  // namespace ttt::gateway
