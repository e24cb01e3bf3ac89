#pragma once

#include <functional>
#include <optional>
#include <string>

#include "client/console/dialogs/console/console.hpp"
#include "client/shared/identity/keyring.hpp"

namespace ttt::client {

// Who the player is on this server, and what this computer keeps of that.
class Account {
public:
    // Throws if the server's key isn't the one that it should have.
    Account(Console& console, Keyring keyring, std::optional<std::string> phrase);

    Keyring& keyring() { return keyring_; }
    // The name under which the keyring has this server's identities.
    const std::string& server() const { return server_; }
    // The names that have played there, the usual one first.
    std::vector<Name> names() const { return keyring_.names_on(server_); }
    // Whether this is a visitor of whom the gateway keeps nothing.
    bool is_keyless() const { return console_.visit() && console_.visit()->folder.empty(); }

    // For a change to the saved files that the player can do without. If it fails, they are warned, once.
    void try_to_save(const std::function<void()>& save);
    void save_identity();
    // Binds the identity to the server's key, and saves that, before its token is sent there.
    Identity bind(const Identity& saved, const Identity& approved);

    Identity identity;  // with no token for a visitor who has only a password
    Descriptor name_lock;
    std::optional<std::string> invite;  // from the command line, or as last typed

private:
    Console& console_;
    Keyring keyring_;
    std::string server_;
    bool has_warned_of_files_ = false;
};

}  // namespace ttt::client
