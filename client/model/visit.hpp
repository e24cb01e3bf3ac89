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
    Wishes board;  // from the command line
    Identity identity;
    Descriptor name_lock;
    Sitting sitting;
    std::optional<std::string> last_opponent;
    bool is_muted = false;

    View& view() const { return session.view(); }
    const std::string& player_name() const { return session.welcome().name; }

    void hear(const Chat& chat) const {
        if (!is_muted) {
            view().tell("<" + chat.name + "> " + chat.text);
        }
    }

    void set_muted(bool muted) {
        is_muted = muted;
        view().tell(muted ? "Chat is hidden. Type unmute to see it again." : "Chat is shown.");
    }
};

}  // namespace ttt
