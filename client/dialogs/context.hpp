#pragma once

#include <functional>

#include "client/dialogs/console/console.hpp"
#include "client/identity/keyring.hpp"
#include "client/pages/running_score.hpp"

namespace ttt::client {

// What every dialog shares, from starting the client to leaving it.
struct DialogContext {
    Console& console;
    Keyring keyring;
    int origin = 1;
    request::Play flags;                // the match that the command line describes
    std::optional<std::string> invite;  // from there, or as last typed
    std::string server;                 // under which the keyring has this server's identities
    Identity identity;                  // with no token for a visitor who has only a password
    Descriptor name_lock;
    RunningScore running_score;
    std::optional<std::string> last_opponent;
    std::optional<std::string> last_match;
    std::string last_result;  // in a sentence, and a space
    std::optional<Request> play_again;
    std::optional<request::Play> next_step;  // the last match, against a stronger or a weaker computer
    std::optional<Openings> openings;        // of the last match that was asked for
    std::optional<Openings> paused_openings;
    std::optional<std::string> rematch_offer;  // from whom
    bool is_fresh_from_match = false;
    bool has_paused_match = false;
    bool has_warned_of_files = false;
    bool is_sparring = false;  // with a bot, on a server that ends when the player leaves

    View& view() const { return console.view(); }
    Session& session() const { return console.session(); }
    const std::string& player_name() const { return session().welcome().name; }

    // Gives the view the ratings of the match's signed-in people, if it has room for them.
    void show_ratings(const State& state) const;

    // Accepts the standing offer, or else asks to repeat the last match.
    Request rematch() const { return rematch_offer || !play_again ? request::Rematch{} : *play_again; }

    void asking_for_match(const Request& request);
    void match_ended(const State& state);
    void match_set_aside();

    // For when another player signs in.
    void forget_matches();

    // The head-to-head record and the new ratings, or which strength to try, after a match.
    void show_summary(const State& state) const;

    // For a change to the saved files that the player can do without. If it fails, they are warned, once.
    void try_to_save(const std::function<void()>& save);
    void save_identity();

    // Throws if its key isn't the one that it should have.
    void recognise_server();

    // A visitor of whom the gateway keeps nothing.
    bool is_keyless() const {
        const auto& visit = console.visit();
        return visit && visit->folder.empty();
    }

    // Follows offers of a rematch and the last opponent's chat, which can come at any time outside a match.
    void note(const Message& event);
    void note_all_events();
};

}  // namespace ttt::client
