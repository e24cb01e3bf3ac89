#pragma once

#include <optional>
#include <string>

#include "client/shared/connection/addresses.hpp"
#include "client/shared/identity/keyring.hpp"
#include "common/game/openings.hpp"
#include "common/name.hpp"

namespace ttt::client {

// What the console's commands and the bots' both take: a server, a name and a match.
struct CommonOptions {
    Addresses server;
    bool is_server_named = false;  // on the command line
    std::string ca_file;
    std::optional<std::string> name;
    std::optional<std::string> invite;
    int origin = 1;  // the number of the first row and column

    RequestedSettings settings;
    std::optional<Openings> openings;
    std::optional<bool> rated;
};

// A bot that waits for the console's player on a private server.
struct WaitingBot {
    Name name;
    Address server;
    std::string code;
    Keyring keyring;  // separate, to keep the private server out of the user's saved identities
};

}  // namespace ttt::client
