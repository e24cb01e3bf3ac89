#pragma once

#include <string>

#include "client/shared/connection/addresses.hpp"

namespace ttt::client {

// The server that has answered.
struct Peer {
    std::string id;   // only a claim, since the greeting comes in plain text
    std::string key;  // the proved key's fingerprint; empty with tls://, where a certificate is checked
    Addresses addresses;
    bool is_loopback = false;
};

bool is_named_as_loopback(const Address& address);

}  // namespace ttt::client
