#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/shared/identity/keyring.hpp"
#include "common/system/address.hpp"

namespace ttt::client {

// What the client knows when ttt-ssh runs it for a visitor. It comes in the environment.
struct Visit {
    std::string user_name;
    Address gateway;           // as the visitor reached it
    std::string proxy_header;  // to begin each connection with, if it isn't empty
    std::string folder;        // holds the visitor's identities; empty if none are to be kept
    std::string keys_folder = shared_keys_folder();  // holds the server's key, for all visitors

    // The gateway sets the keys' folder once, for every visit that it begins.
    static void share_keys_folder(const std::string& folder);
    static std::string shared_keys_folder();

    std::vector<std::string> as_variables() const;
    static std::optional<Visit> from_environment();
};

// "ssh -p 2222 example.org", with any options first
std::string ssh_command(const Address& gateway, const std::string& options = {});

// Returns the visitor's keyring, or else this computer's.
Keyring keyring_for(const std::optional<Visit>& visit);

}  // namespace ttt::client
