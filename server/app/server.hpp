#pragma once

#include "server/app/options.hpp"

namespace ttt::server {

// Serves, or stands by, until SIGINT or SIGTERM. Throws if it can't start, or when storage fails for good.
void serve(ServerOptions options);

// Serves, or runs one of the operator's subcommands and prints what it did. Throws if it can't be done.
void run_command(const ServerOptions& options);

}  // namespace ttt::server
