#pragma once

#include "client/console/dialogs/account.hpp"
#include "client/console/dialogs/sitting.hpp"

namespace ttt::client {

// What every dialog shares, from starting the client to leaving it.
struct DialogContext {
    Console& console;
    Account account;
    int origin = 1;
    request::Play flags;       // the match that the command line describes
    bool is_sparring = false;  // with a bot, on a server that ends when the player leaves
    Sitting sitting{console};

    View& view() const { return console.view(); }
    LineInput& input() const { return console.input(); }
    Session& session() const { return console.session(); }
    const std::string& player_name() const { return session().welcome().name; }

    // Gives the view the ratings of the match's signed-in people.
    void show_ratings(const State& state) const;
    // The head-to-head record and the new ratings, or which strength to try, after a match.
    void show_summary(const State& state) const;
};

}  // namespace ttt::client
