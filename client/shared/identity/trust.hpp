#pragma once

#include <functional>

#include "client/shared/connection/peer.hpp"
#include "client/shared/identity/keyring.hpp"
#include "client/shared/identity/known_keys.hpp"

// Which server may be told which secret.
namespace ttt::client {

// Makes a change to the saved files that the player can do without.
using TryToSave = std::function<void(const std::function<void()>& save)>;

// Call before any secret is sent. Throws if the server should have had another key, and else remembers its
// key. Gives the `server` under which its identities are kept.
std::string recognise(const Peer& peer, const KnownKeys& known, const Keyring& keyring,
                      const TryToSave& try_to_save);

// Like `recognise`, for a visitor, whose server is the host's choice. The gateway's known keys decide, and
// `keyring` is updated to match.
std::string recognise_for_visitor(const Peer& peer, const KnownKeys& known, const Keyring& keyring,
                                  const TryToSave& try_to_save);

// Call when the player says that the server has been replaced. Only identities that have been to one of its
// addresses take the new key, so a server gains nothing by claiming another's id.
void accept_new_key(const Peer& peer, const KnownKeys& known, const std::vector<Keyring>& keyrings);

Identity new_identity(const Peer& peer, const std::string& server, const Name& name, std::string token);

// Returns an error if the identity's token must not go to this peer, whatever the player answers.
MaybeError validate_key(const Identity& identity, const Peer& peer);

// Where no key vouches for the server, returns the addresses that the player has yet to approve. Every
// address counts, since the session may reconnect to any.
std::vector<std::string> unapproved_addresses(const Identity& identity, const Peer& peer);

// Binds an approved identity to the peer's key, so that its token goes to no other key.
Identity bound_to(Identity identity, const Peer& peer);

}  // namespace ttt::client
