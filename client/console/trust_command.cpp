#include <iostream>

#include <fmt/core.h>

#include "client/console/options.hpp"
#include "client/shared/connection/endings.hpp"
#include "client/shared/identity/trust.hpp"
#include "client/shared/unattended_session.hpp"
#include "common/system/data_directory.hpp"

namespace ttt::client {

void run_trust(const Addresses& server, const std::string& new_key) try {
    if (server.tls()) {
        throw std::runtime_error("a server at tls:// is known by its certificate, and has no key to trust");
    }
    UnattendedSession unattended(server, "", [](const std::string&) {});
    const Peer& peer = unattended.session().peer();
    if (peer.key != new_key) {
        throw std::runtime_error(
            fmt::format("the key of the server at {} is {}, not {}, so nothing has changed",
                        peer.addresses.text(), peer.key, new_key));
    }
    accept_new_key(peer, KnownKeys::of_this_computer(),
                   {Keyring(data_directory()), Keyring(data_directory() / "arena")});
    std::cout << fmt::format("The server at {} is now known by the key {}.\n", peer.addresses.text(),
                             peer.key);
} catch (const Quit&) {
    throw std::runtime_error("interrupted");
}

}  // namespace ttt::client
