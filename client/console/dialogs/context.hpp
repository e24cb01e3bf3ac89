#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "client/console/dialogs/console/console.hpp"
#include "client/shared/identity/keyring.hpp"
#include "client/shared/pages/match_pages.hpp"

namespace ttt::client {

// The player's identity on this server, and what this computer has saved of it.
class Account {
public:
    // Throws if the server's key isn't the expected key.
    Account(Console& console, Keyring keyring, std::optional<std::string> phrase);

    Keyring& keyring() { return keyring_; }
    // The name under which the keyring has this server's identities.
    const std::string& server() const { return server_; }
    // The names that have played on this server, the usual one first.
    std::vector<Name> names() const { return keyring_.names_on(server_); }
    // Whether this is a visitor of whom the gateway keeps nothing.
    bool is_keyless() const {
        const auto& visit = console_.visit();
        return visit && visit->folder.empty();
    }

    // Runs a save that the player can do without. If it fails, the player is warned, once.
    void try_to_save(const std::function<void()>& save);
    void save_identity();
    // Binds the identity to the server's key and saves the binding, before the token is sent.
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

// The player's matches since they signed in, and the rematches that they can ask for.
class Sitting {
public:
    struct LastMatch {
        State end;
        std::string opponent;
        std::string result;  // a sentence followed by a space
        std::optional<Request> again;
        std::optional<request::Play> next_step;  // the same match, against a stronger or a weaker computer

        bool can_be_reviewed() const { return end.match_result.value_or(called_off).reason != Reason::abort; }
    };

    explicit Sitting(Console& console) : console_(console) {}

    RunningScore& running_score() { return running_score_; }
    const std::optional<LastMatch>& last_match() const { return last_; }
    // The latest first.
    const std::vector<MatchEntry>& matches() const { return matches_; }
    std::optional<request::Play> next_step() const { return last_ ? last_->next_step : std::nullopt; }
    // The name of the player who has offered a rematch.
    const std::optional<std::string>& rematch_offer() const { return rematch_offer_; }
    // Accepts the standing offer, or else asks to repeat the last match.
    Request rematch() const;
    // Whether the last match's result is the latest thing that the player has seen.
    bool is_fresh_from_match() const { return is_fresh_from_match_; }
    bool has_paused_match() const { return has_paused_match_; }

    void asking_for_match(const Request& request);
    void match_ended(const State& state);
    // Call when a later match has ended without being shown.
    void forget_how_to_play_again();
    void match_set_aside(const std::string& match);
    void set_has_paused_match(bool has_one) { has_paused_match_ = has_one; }
    void leave_result() { is_fresh_from_match_ = false; }
    void forget_rematch_offer();
    // Call when another player signs in.
    void forget_matches();

    // Follows offers of a rematch and the last opponent's chat, which can come at any time outside a match.
    void note(const Message& event);
    void note_all_events();

private:
    Console& console_;
    RunningScore running_score_;
    std::optional<LastMatch> last_;
    std::vector<MatchEntry> matches_;
    std::optional<request::Play> asked_;  // the request that began the current or the last match
    std::map<std::string, request::Play> paused_requests_;  // by match
    std::optional<std::string> rematch_offer_;
    std::string rematch_notice_;
    bool is_fresh_from_match_ = false;
    bool has_paused_match_ = false;
};

// What every dialog shares, from starting the client to leaving it.
struct DialogContext {
    Console& console;
    Account account;
    request::Play flags;       // the match that the command line describes
    bool is_sparring = false;  // the opponent is a bot, on a server that ends when the player leaves
    Sitting sitting{console};

    View& view() const { return console.view(); }
    LineInput& input() const { return console.input(); }
    ClientSession& session() const { return console.session(); }
    const Wording& wording() const { return console.wording(); }
    const std::string& player_name() const { return session().welcome().name; }

    // Gives the view the ratings, if the match is between two signed-in people.
    void show_ratings(const State& state) const;
    // Shows the head-to-head record and the new ratings, after a match.
    void show_summary(const State& state) const;
};

}  // namespace ttt::client
