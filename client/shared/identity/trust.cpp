#include "client/shared/identity/trust.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

namespace ttt::client {
namespace {

// Loopback addresses are left out: servers come and go there, and nobody can intercept the traffic.
std::vector<std::string> places_of(const Peer& peer) {
    std::vector<std::string> places;
    for (const Address& address : peer.addresses.all()) {
        if (!is_named_as_loopback(address)) {
            places.push_back(address.text());
        }
    }
    return places;
}

std::string changed_key(const Peer& peer, const std::string& old_key) {
    return fmt::format(
        "the key of the server at {0} has changed, so nothing was sent to it. It was {1} and is now {2}. "
        "Someone "
        "may be listening in. If the host has replaced the server, and its log shows the new key, run: "
        "ttt-client trust {0} --key {2}",
        peer.addresses.text(), old_key, peer.key);
}

std::string changed_key_behind_gateway(const Peer& peer, const std::string& old_key) {
    return fmt::format(
        "the key of the game's server behind this gateway has changed, so nothing was sent to it. It was {} "
        "and "
        "is now {}. Tell the host. If they have replaced the server, and its log shows the new key, they "
        "should "
        "remove the folder {} from the gateway's state folder",
        old_key, peer.key, known_keys_folder);
}

// Returns the places where no key is known yet.
std::vector<std::string> check_places(std::vector<std::string> places, const Peer& peer,
                                      const KnownKeys& known, auto error) {
    std::erase_if(places, [&](const std::string& place) {
        const auto key = known.find(place);
        if (key && key != peer.key) {
            throw std::runtime_error(error(peer, *key));
        }
        return key.has_value();
    });
    return places;
}

void save_places(const std::vector<std::string>& places, const Peer& peer, const KnownKeys& known) {
    for (const std::string& place : places) {
        known.save(place, peer.key);
    }
}

}  // namespace

std::string recognise(const Peer& peer, const KnownKeys& known, const Keyring& keyring,
                      const TryToSave& try_to_save) {
    if (peer.key.empty()) {
        return peer.id;
    }
    const std::vector<std::string> places = places_of(peer);
    const std::vector<std::string> new_places = check_places(places, peer, known, changed_key);
    const std::vector<Identity> identities = keyring.identities();
    const auto own = std::ranges::find(identities, peer.key, &Identity::key);
    const auto claimed = std::ranges::find_if(
        identities, [&](const Identity& one) { return one.server == peer.id && !one.key.empty(); });
    const bool has_anothers_id = own == identities.end() && claimed != identities.end();
    if (has_anothers_id && new_places.size() == places.size()) {
        throw std::runtime_error(changed_key(peer, claimed->key));
    }
    if (!peer.is_loopback) {
        try_to_save([&] { save_places(new_places, peer, known); });
    }
    if (own != identities.end()) {
        return own->server;
    }
    return has_anothers_id ? peer.key : peer.id;
}

// A visitor may have no identity to tell an impostor by, so the gateway knows the key by the server's id too.
std::string recognise_for_visitor(const Peer& peer, const KnownKeys& known, const Keyring& keyring,
                                  const TryToSave& try_to_save) {
    if (peer.key.empty()) {
        return peer.id;
    }
    std::vector<std::string> places = peer.is_loopback ? std::vector<std::string>() : places_of(peer);
    places.push_back("the server " + peer.id);
    const auto new_places = check_places(places, peer, known, changed_key_behind_gateway);
    const std::vector<Identity> identities = keyring.identities();
    const auto own = std::ranges::find(identities, peer.key, &Identity::key);
    const std::string server = own != identities.end() ? own->server : peer.id;
    try_to_save([&] {
        save_places(new_places, peer, known);
        for (Identity identity : identities) {
            if (identity.server == server && std::exchange(identity.key, peer.key) != peer.key) {
                keyring.save(identity);
            }
        }
    });
    return server;
}

// The addresses' keys are updated last, since they tell which key has been replaced.
void accept_new_key(const Peer& peer, const KnownKeys& known, const std::vector<Keyring>& keyrings) {
    const std::vector<std::string> addresses = peer.addresses.texts();
    for (const Keyring& keyring : keyrings) {
        for (Identity identity : keyring.identities_on(peer.id)) {
            const auto has_been_to = [&](const std::string& address) {
                return std::ranges::count(identity.addresses, address) > 0 ||
                       known.find(address) == identity.key;
            };
            if (!identity.key.empty() && (peer.is_loopback || std::ranges::any_of(addresses, has_been_to))) {
                identity.key = peer.key;
                keyring.save(identity);
            }
        }
    }
    save_places(places_of(peer), peer, known);
}

Identity new_identity(const Peer& peer, const std::string& server, const Name& name, std::string token) {
    return {.server = server,
            .name = name,
            .token = std::move(token),
            .addresses = peer.addresses.texts(),
            .key = peer.key};
}

MaybeError validate_key(const Identity& identity, const Peer& peer) {
    if (identity.key.empty() || peer.key.empty() || identity.key == peer.key) {
        return std::nullopt;
    }
    return Error(
        fmt::format("The token of {} was saved for the key {}, and this server's is {}, so it was not sent.",
                    identity.name.text, identity.key, peer.key));
}

std::vector<std::string> unapproved_addresses(const Identity& identity, const Peer& peer) {
    std::vector<std::string> addresses = peer.addresses.texts();
    std::erase_if(addresses, [&](const std::string& address) {
        return peer.is_loopback || (!peer.key.empty() && identity.key == peer.key) ||
               std::ranges::count(identity.addresses, address) > 0;
    });
    return addresses;
}

Identity bound_to(Identity identity, const Peer& peer) {
    if (identity.key.empty()) {
        identity.key = peer.key;
    }
    return identity;
}

}  // namespace ttt::client
