#pragma once

#include "client/shared/programs.hpp"
#include "common/error.hpp"

namespace ttt::gateway {

// The client's arguments for what a visitor typed after the host's name. Only the console's subcommands and
// options pass, and none that names a file, runs a program or picks a server.
Expected<client::Words> allowed_arguments(const std::string& command);

bool asks_for_help(const std::string& command);

// Lists the commands that a visitor may type.
std::string visitors_help();

}  // namespace ttt::gateway
