#pragma once

#include <filesystem>
#include <string>
#include <variant>

#include "server/core/context.hpp"
#include "server/net/options.hpp"

namespace ttt {

struct ServerOptions {
    enum class Command : std::uint8_t { serve, reset_token };

    Command command = Command::serve;
    std::filesystem::path database;
    NetOptions net;
    Policy policy;
    std::string player;  // whose token to reset
};

// The options, or the exit status once help, the version or a usage error has been printed.
std::variant<ServerOptions, int> parse_server_options(int argc, const char* const* argv);

}  // namespace ttt
