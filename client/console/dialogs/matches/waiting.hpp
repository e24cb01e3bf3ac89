#pragma once

#include <optional>
#include <string>

#include "client/console/dialogs/context.hpp"

namespace ttt::client {

// Covers the time from asking for a match until it begins, or the player gives up.
class WaitingRoom {
public:
    explicit WaitingRoom(DialogContext& context) : context_(context), session_(context.session()) {}

    // Sends `play`, `join` or `rematch`.
    MaybeError ask_for(Request request);

    // Takes over an offer to a friend that was made before this client started.
    void adopt(const std::string& code);

    // Withdraws the offer with that code, or any offer if there is no code.
    void cancel(const std::optional<std::string>& code);

    // Returns the match's first state, or nothing if no match begins.
    std::optional<State> wait();

private:
    void follow(const Message& event);
    void announce(const std::optional<std::string>& code);
    void look_around();
    void obey(const std::string& line);
    void switch_to(Request request);
    void ask_or_give_up(Request request);
    Prompt prompt() const;
    std::string what_is_asked_for() const;
    std::optional<Settings> settings_asked_for() const;
    const request::Play* play_asked_for() const;

    enum class Phase : std::uint8_t { asking, waiting, leaving };

    DialogContext& context_;
    ClientSession& session_;
    Phase phase_ = Phase::asking;
    std::optional<Request> request_;
    std::optional<std::string> code_;  // of the standing offer
    std::optional<Request> instead_;   // the request to send once the offer is withdrawn
    Instant look_around_at_ = never;
    std::optional<std::string> suggested_code_;  // empty when the computer was suggested
};

}  // namespace ttt::client
