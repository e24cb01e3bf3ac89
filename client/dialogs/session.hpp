#pragma once

#include <optional>
#include <string>

#include "client/connection/remote.hpp"
#include "client/pages/view.hpp"
#include "common/expected.hpp"

namespace ttt {

// The conversation with the server and the player, which outlasts any one connection. Its functions
// block, always listening to both, so that the dialogs built on it can read from top to bottom.
//
// When the connection is lost it makes a new one, signs in again, and adds the `Welcome` to the events.
// Any of its functions may throw `Quit`.
class Session {
public:
    // Connects, or throws at once.
    Session(Link& link, View& view);

    View& view() { return view_; }
    const Address& address() const { return link_.address(); }
    const std::string& server_id() const { return server_id_; }
    bool is_loopback() const { return is_loopback_; }

    Expected<Welcome, Error> sign_in(const request::Hello& hello);
    void sign_out();

    // What leaving would cost now, if anything, for when the player tries it during a reconnection.
    void set_leave_warning(std::string warning) { leave_warning_ = std::move(warning); }

    // The latest welcome.
    const Welcome& welcome() const { return welcome_; }

    // A request that the connection was lost under is sent again, so it must be safe to repeat.
    template <class Reply>
    Expected<Reply, Error> ask(const Request& request) {
        return expect<Reply>(exchange(request));
    }

    // For what the player can do without: no answer, rather than a wait for the server to come back.
    template <class Reply>
    std::optional<Reply> ask_once(const Request& request) {
        const auto reply = expect<Reply>(call_once(request));
        return reply ? std::optional(*reply) : std::nullopt;
    }

    // A last word before leaving. Nothing is awaited.
    void notify(const Request& request) { remote_.send(request); }

    // For a request whose reply belongs in order among the events.
    std::optional<Error> act(const Request& request);

    std::optional<Message> take_event() { return remote_.take_event(); }
    bool has_event() const { return remote_.has_event(); }
    void drop_events();

    // Asks until a line is typed, or the deadline comes. Events are kept for later.
    std::optional<std::string> answer(const Prompt& prompt, Instant deadline = never);

    // Asks until a line is typed, or there is an event.
    std::optional<std::string> answer_or_event(const Prompt& prompt);

    // For when no question is due. Until an event or the deadline, it takes whatever a person types. From
    // a pipe it takes nothing in a match, and elsewhere only one of the prompt's words, or the end of input.
    std::optional<std::string> interjection(const Prompt& prompt, Instant deadline = never);

    // Leaves typed lines for the next question.
    void await_event();

private:
    enum class Input : std::uint8_t { ignored, welcome, due };

    template <class Reply>
    static Expected<Reply, Error> expect(Message message) {
        if (auto* reply = std::get_if<Reply>(&message)) {
            return std::move(*reply);
        }
        if (auto* error = std::get_if<Error>(&message)) {
            return std::move(*error);
        }
        throw std::runtime_error("the server's reply makes no sense");
    }

    Message exchange(const Request& request);
    Message call(const Request& request);
    Message call_once(const Request& request);
    Message await_reply();
    void connect();
    void reconnect(std::string reason, Input input);
    void resume();
    void show_status(bool is_connected);
    void pause_until(Instant deadline, Input input);
    void listen(Instant deadline, Input input);
    void wait(Instant deadline, bool keyboard);
    std::optional<std::string> take_line();

    Link& link_;
    View& view_;
    Remote remote_;
    std::string server_id_;
    bool is_loopback_ = false;
    std::optional<request::Hello> hello_;
    Welcome welcome_;
    std::string leave_warning_;
    bool has_warned_ = false;
};

}  // namespace ttt
