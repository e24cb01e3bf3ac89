#pragma once

#include "client/keyring.hpp"
#include "client/model/session.hpp"
#include "client/model/sitting.hpp"

namespace ttt {

// What every dialog shares, from starting the client to leaving it.
struct Visit {
    Session& session;
    Keyring keyring;
    int origin = 1;
    Identity identity;
    Descriptor name_lock;
    Sitting sitting;

    View& view() const { return session.view(); }
    const std::string& player_name() const { return session.welcome().name; }
};

}  // namespace ttt
