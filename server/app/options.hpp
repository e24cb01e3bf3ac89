#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/system/address.hpp"
#include "server/app/log_options.hpp"
#include "server/core/context.hpp"
#include "server/net/options.hpp"

namespace ttt::server {

struct ServerOptions {
    enum class Command : std::uint8_t {
        serve,
        reset_token,
        backup,
        restore,
        ban,
        unban,
        silence,
        unsilence,
        announce,
        new_season,
        check,
        players,
        rename,
        erase,
        tournaments,
        end_tournament,
        transfer
    };

    Command command = Command::serve;
    std::string database;  // it may hold a password, so show only its `shown_name`
    NetOptions net;
    Policy policy;
    LogOptions log;
    MetricsOptions metrics;
    std::optional<Address> public_address;  // its port is 0 unless one was given
    std::string operand;                    // the subcommand's name, code, file or text
    std::string settings_file;
    std::vector<std::string> flags;  // kept for reading the settings again
    std::string new_name;            // in a rename or a transfer
    bool wants_csv = false;
    bool replaces = false;  // in a restore
};

// From flags, then TTT_ variables, then the settings file. Gives the options, or the exit status once
// help, the version or a usage error has been printed.
std::variant<ServerOptions, int> parse_server_options(int argc, const char* const* argv);

// The policy that the server would start with now that its settings file may have changed, or else the error
// that would stop that start.
Expected<Policy> read_policy_again(const ServerOptions& options);

}  // namespace ttt::server
