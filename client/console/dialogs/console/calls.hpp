#pragma once

#include <exception>
#include <utility>

#include "client/console/view.hpp"
#include "protocol/lobby.hpp"

namespace ttt::client {

// These two take the player out of whatever dialog they are in, to `answering_calls`.
struct PairingBegan : std::exception {};

struct ChallengeAccepted : std::exception {
    explicit ChallengeAccepted(Challenge accepted) : challenge(std::move(accepted)) {}

    Challenge challenge;
};

// What must reach a player wherever they are in the client: pairings, challenges and announcements.
class Calls {
public:
    explicit Calls(View& view) : view_(view) {}

    // True if the pushed message needs no dialog's attention. `me` is the signed-in player's name.
    bool take(const Message& message, const std::string& me);

    // The latest state of a tournament's match that the player hasn't come to yet.
    const std::optional<State>& pairing() const { return pairing_; }

    void throw_if_paired() const {
        if (pairing_) {
            throw PairingBegan();
        }
    }

    // From now on that match's states are events like any other. Gives the latest that was held back.
    std::optional<State> begin_playing(const std::string& match);

    // The newest that stands.
    const Challenge* challenge() const { return challenges_.empty() ? nullptr : &challenges_.back(); }
    void forget_challenge(const std::string& code);

    // For when the player answers one. True if several have come since the last answer, so that they may have
    // read another than the newest.
    bool take_ambiguity() { return std::exchange(unanswered_, 0) > 1; }

    // The server ends the challenges, and pushes any match and warning again.
    void connection_ended();

private:
    bool take_state(const State& state, const std::string& me);

    View& view_;
    std::string playing_;
    std::string due_notice_;
    std::string withdrawal_notice_;
    std::optional<State> pairing_;
    std::vector<Challenge> challenges_;
    int unanswered_ = 0;  // up to 2
};

}  // namespace ttt::client
