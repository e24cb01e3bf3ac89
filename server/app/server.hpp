#pragma once

#include "server/app/options.hpp"

namespace ttt {

// Serves until SIGINT or SIGTERM. Throws if it can't start, or when storage fails.
void serve(const ServerOptions& options);

}  // namespace ttt
