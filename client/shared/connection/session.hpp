#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

#include "client/shared/connection/connection.hpp"
#include "common/error.hpp"
#include "protocol/all.hpp"

namespace ttt::client {

// The conversation with the server, which outlasts any one connection. Its functions block, so that what is
// built on it can read from top to bottom.
//
// When the connection is lost it makes a new one, signs in again, and adds the `Welcome` to the events;
// without a name, an empty one.
class ClientSession {
public:
    // The session's owner. It does the session's waiting, so that it can attend to other things meanwhile.
    // Any of its functions may throw `Quit`.
    class User {
    public:
        virtual ~User() = default;

        // `wait_for_reply` and `wait_for_event` return as soon as anything has happened.
        virtual void wait_for_reply(Instant deadline) = 0;
        virtual void wait_for_event(Instant deadline) = 0;

        // Returns only at the deadline.
        virtual void wait_to_reconnect(Instant deadline) = 0;

        // Whether a person is there to give up, if the server stays away.
        virtual bool is_attended() const = 0;

        // Sees each pushed message first, and returns true to keep it out of the events.
        virtual bool intercept(const ClientSession& session, const Message& message) = 0;

        virtual void tell(const std::string& notice) = 0;
        virtual void status_changed(const ClientSession& session, bool is_connected) = 0;
    };

    // Connects, and throws without retrying if that fails.
    ClientSession(Connection& connection, User& user);

    const Addresses& addresses() const { return connection_.addresses(); }

    // The peer is the same for every connection. Check its key before sending anything secret.
    const Peer& peer() const { return peer_; }
    const std::string& server_id() const { return peer_.id; }

    Expected<Welcome> sign_in(const request::Hello& hello);
    void sign_out();

    // Whether nobody has the name. This reserves nothing, and can't tell a banned name from a taken name.
    bool is_free(const std::string& name);

    MaybeError set_password(const std::string& password);

    // `follow` is called when signing in again gives another name.
    void when_renamed(std::function<void()> follow) { when_renamed_ = std::move(follow); }

    // Lets a session without a name read on a closed server, on later connections too.
    MaybeError admit(const request::Admit& admit);
    bool is_shut_out();

    // `get_in` is called when a request needs admission. The request is repeated unless `get_in` fails.
    void when_shut_out(std::function<MaybeError()> get_in) { when_shut_out_ = std::move(get_in); }

    // Makes the session wait for a lost server even if it is unattended and has no name.
    void persist() { is_persistent_ = true; }

    // The latest welcome. Its name is empty unless the session is signed in.
    const Welcome& welcome() const { return welcome_; }

    // If the connection is lost during the request, the request is sent again when that is safe.
    template <class Type>
    Expected<typename Type::Reply> ask(const Type& request) {
        return expect<typename Type::Reply>(exchange(request));
    }
    Expected<Message> ask_any(const Request& request) { return expect<Message>(exchange(request)); }
    // Returns nothing rather than wait for a lost server. Use it for requests that the player can do without.
    template <class Type>
    std::optional<typename Type::Reply> ask_once(const Type& request) {
        const auto reply = expect<typename Type::Reply>(call_once(request));
        return reply ? std::optional(*reply) : std::nullopt;
    }
    // Like `ask_once`, but ignores the reply.
    void send_once(const Request& request) { call_once(request); }
    // Sends a last request before leaving, and awaits no reply.
    void notify(const Request& request) { connection_.send(request); }

    // Sends a request whose reply belongs in order among the events.
    MaybeError act(const Request& request);

    // Like `act`, for a request for a match. If it succeeded before a reconnection, the events show the
    // result.
    MaybeError ask_for_match(const Request& request);
    // Sets the match aside. It is no error if a try before a reconnection has done that.
    MaybeError set_aside(const std::string& match);
    // One step of waiting with no request under way.
    void listen(Instant deadline);

    std::optional<Message> take_event() { return connection_.take_event(); }
    bool has_event() const { return connection_.has_event(); }
    void drop_events();

private:
    template <class Reply>
    static Expected<Reply> expect(const Message& message) {
        if (const auto* error = message.as<Error>()) {
            return *error;
        }
        if constexpr (std::is_same_v<Reply, Message>) {
            return message;
        } else {
            return message.is<Reply>() ? message.get<Reply>()
                                       : throw std::runtime_error("the server's reply makes no sense");
        }
    }

    Message exchange(const Request& request);
    Message exchange_patiently(const Request& request);
    Message call(const Request& request);
    Message call_once(const Request& request);
    Message await_reply();
    void connect();
    void reconnect(std::string reason);
    void require_same_peer();
    void resume();
    Expected<Welcome> say_hello_again(request::Hello& hello);

    Connection& connection_;
    User& user_;
    Peer peer_;
    bool is_persistent_ = false;
    int connections_made_ = 0;
    std::optional<request::Hello> hello_;
    std::optional<std::string> unconfirmed_password_;
    std::optional<request::Admit> admit_;
    std::function<void()> when_renamed_;
    std::function<MaybeError()> when_shut_out_;
    Welcome welcome_;
};

// Unwraps a reply that the client can't go on without, and throws on an error.
template <class Reply>
Reply granted(const Expected<Reply>& reply) {
    if (!reply) {
        throw std::runtime_error(reply.error().message);
    }
    return *reply;
}

}  // namespace ttt::client
