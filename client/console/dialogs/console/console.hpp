#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "client/console/view.hpp"
#include "client/shared/connection/session.hpp"
#include "client/shared/identity/visit.hpp"
#include "protocol/lobby.hpp"

namespace ttt::client {

// `PairingBegan` and `ChallengeAccepted` unwind the current dialog, up to `with_interruptions`.
struct PairingBegan : std::exception {};

struct ChallengeAccepted : std::exception {
    explicit ChallengeAccepted(Challenge accepted) : challenge(std::move(accepted)) {}

    Challenge challenge;
};

// Unwinds the current dialog up to home, which carries out the line.
struct Navigation : std::exception {
    explicit Navigation(std::string typed) : line(std::move(typed)) {}

    std::string line;
};

// What must reach a player wherever they are in the client: pairings, challenges and announcements.
class Notifications {
public:
    Notifications(View& view, const Wording& wording) : view_(view), wording_(wording) {}

    // True if the pushed message needs no dialog's attention. `me` is the signed-in player's name.
    bool take(const Message& message, const std::string& me);

    // The latest state of a tournament match that the player hasn't opened yet.
    const std::optional<State>& pairing() const { return pairing_; }

    void throw_if_paired() const {
        if (pairing_) {
            throw PairingBegan();
        }
    }

    // Stops holding back the match's states. Returns the latest state that was held back.
    std::optional<State> begin_playing(const std::string& match);

    // The newest open challenge, or null.
    const Challenge* challenge() const { return challenges_.empty() ? nullptr : &challenges_.back(); }
    const std::vector<Challenge>& challenges() const { return challenges_; }
    void forget_challenge(const std::string& code);

    // Call when the player answers a challenge. True if several have come since the last answer, so that the
    // player may not mean the newest.
    bool take_ambiguity() { return std::exchange(unanswered_, 0) > 1; }

    // The server ends the challenges, and pushes any match and warning again.
    void connection_ended();

private:
    bool take_state(const State& state, const std::string& me);

    std::string notice_of(const Challenge& challenge) const;

    View& view_;
    Wording wording_;
    std::string playing_;
    std::string due_notice_;
    std::string withdrawal_notice_;
    std::optional<State> pairing_;
    std::vector<Challenge> challenges_;
    int unanswered_ = 0;  // challenges since the last answer, counted up to 2
};

// The player's side of the conversation. Its functions block, always listening to the keyboard and the
// server at once, and any of them may throw `Quit` or `PairingBegan`.
class Console final : private ClientSession::User {
public:
    // Connects, and throws without retrying if that fails.
    Console(EventLoop& loop, Connection& connection, FrontEnd& view, const std::optional<Visit>& visit,
            int origin)
        : loop_(loop),
          view_(view),
          visit_(visit),
          place_(visit ? visit->gateway.text() : connection.addresses().text()),
          wording_{origin, view.is_full_screen()},
          notifications_(view, wording_),
          session_(connection, *this) {}

    View& view() { return view_; }
    LineInput& input() { return view_; }
    Notifications& notifications() { return notifications_; }
    ClientSession& session() { return session_; }

    const std::optional<Visit>& visit() const { return visit_; }

    const Wording& wording() const { return wording_; }

    // Sets the keys that throw `Navigation` at a prompt that can navigate.
    void set_places(std::function<std::vector<Action>()> places) { places_ = std::move(places); }

    // The address by which the player knows the server.
    const std::string& place() const { return place_; }

    // The warning is shown if the player tries to leave during a reconnection, and says what leaving costs.
    void set_leave_warning(std::string warning) { leave_warning_ = std::move(warning); }

    // Whether the view draws in place, and so can be kept up to date at no cost to the reader.
    bool is_full_screen() const { return view_.is_full_screen(); }
    Instant redraw_after(Duration wait) const { return is_full_screen() ? SteadyClock::now() + wait : never; }
    // In plain mode `quit` is final, as scripts expect. On a screen it may be a slip of Ctrl-C.
    bool confirms_quit() const { return is_full_screen(); }

    bool is_muted() const { return is_muted_; }
    void set_muted(bool muted);

    // Asks until a line is typed, or the deadline comes. Events are kept for later.
    std::optional<std::string> answer(const Prompt& prompt, Instant deadline = never);

    // Asks until a line is typed, or there is an event, or the deadline comes.
    std::optional<std::string> answer_or_event(const Prompt& prompt, Instant deadline = never);

    // Waits for an event or the deadline while no question is due, and accepts any line that a person types.
    // From a pipe it accepts nothing in a match, and elsewhere only one of the prompt's words, or the end of
    // input.
    std::optional<std::string> read_unprompted_line(const Prompt& prompt, Instant deadline = never);

    // Asks for a line that is neither shown nor taken for a command. Empty if the player goes back.
    std::string secret(const std::string& question);

    // Leaves typed lines for the next question.
    void await_event();

    // Gives the name up. The next line typed is a new name.
    void sign_out();

private:
    enum class Input : std::uint8_t { ignored, welcome, due };

    void wait_for_reply(Instant deadline) override { wait(deadline, false); }
    void wait_for_event(Instant deadline) override;
    bool intercept(const ClientSession& session, const Message& message) override {
        return notifications_.take(message, session.welcome().name);
    }
    void wait_to_reconnect(Instant deadline) override;
    bool is_attended() const override { return view_.is_interactive(); }
    void tell(const std::string& notice) override { view_.tell(notice); }
    void status_changed(const ClientSession& session, bool is_connected) override;

    void listen(Instant deadline, Input input);
    void wait(Instant deadline, bool keyboard);
    std::optional<std::string> answer_while(auto goes_on, const Prompt& prompt, Instant deadline);
    std::optional<std::string> take_line();
    std::vector<Action> places_at(const Prompt& prompt) const;
    Prompt with_common_keys(Prompt prompt) const;

    EventLoop& loop_;
    FrontEnd& view_;
    const std::optional<Visit>& visit_;
    std::string place_;
    Wording wording_;
    Notifications notifications_;
    std::function<std::vector<Action>()> places_;
    Input input_ = Input::ignored;
    std::string leave_warning_;
    bool is_asking_secret_ = false;
    bool has_warned_ = false;
    bool is_muted_ = false;
    ClientSession session_;  // declared last, since it uses the other members as it connects
};

}  // namespace ttt::client
