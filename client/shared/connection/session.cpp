#include "client/shared/connection/session.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "client/shared/connection/endings.hpp"
#include "common/system/crypto.hpp"
#include "common/token.hpp"

namespace ttt::client {
namespace {

using namespace std::chrono_literals;

constexpr Duration first_backoff = 250ms;
constexpr Duration longest_backoff = 3s;
constexpr Duration give_up_after = 10min;
constexpr int max_tries_for_a_request = 5;
constexpr int longest_throttle_ms = 6000;

// Returns half to all of `backoff`, so that a restarted server's clients don't all come back at once.
Duration jittered(Duration backoff) {
    return (backoff / 2) + Duration(SecureRandom().below(backoff.count() / 2));
}

// A refused token stays refused, however long we wait.
bool is_worth_waiting_for(const Request& request) {
    const auto* hello = request.as<request::Hello>();
    return hello != nullptr ? !hello->returning || hello->password : !request.is<request::Say>();
}

// The password is kept only if there is no token, and must not register the name again after it is deleted.
request::Hello for_next_time(request::Hello hello) {
    if (!hello.token.empty()) {
        hello.password.reset();
    }
    hello.returning = hello.password.has_value();
    return hello;
}

}  // namespace

ClientSession::ClientSession(Connection& connection, User& user) : connection_(connection), user_(user) {
    connection_.intercept_with([this](const Message& message) { return user_.intercept(*this, message); });
    try {
        connect();
    } catch (const NoServer& absent) {
        throw NoServer(
            fmt::format("{}. Start one with ttt-server, or name another: ttt-client HOST", absent.what()));
    }
}

Expected<Welcome> ClientSession::sign_in(const request::Hello& hello) {
    auto reply = ask(hello);
    if (reply) {
        drop_events();  // these events predate the sign-in
        hello_ = for_next_time(hello);
        admit_.reset();
        welcome_ = *reply;
        user_.status_changed(*this, true);
    }
    return reply;
}

// A connection can't change its name, so signing out takes a new connection.
void ClientSession::sign_out() {
    hello_.reset();
    welcome_ = {};
    try {
        connect();
    } catch (const ConnectionLost& lost) {
        reconnect(lost.what());
    }
    drop_events();
}

bool ClientSession::is_free(const std::string& name) {
    const auto reply =
        ask(request::Hello{.name = name, .token = SecureRandom().code(token_length), .returning = true});
    return !reply && reply.error().code == ErrorCode::not_found;
}

bool ClientSession::is_shut_out() {
    const auto reply = expect<Stats>(exchange_patiently(request::Stats{.page = {.limit = 1}}));
    return !reply && reply.error().code == ErrorCode::invite_required;
}

MaybeError ClientSession::set_password(const std::string& password) {
    unconfirmed_password_ = password;
    const auto reply = ask(request::Password{password});
    unconfirmed_password_.reset();
    if (reply && hello_ && hello_->password) {
        hello_->password = password;
    }
    return reply ? std::nullopt : std::optional(reply.error());
}

MaybeError ClientSession::admit(const request::Admit& admit) {
    const auto reply = expect<Ok>(exchange_patiently(admit));
    if (!reply) {
        return reply.error();
    }
    admit_ = admit;
    return std::nullopt;
}

void ClientSession::drop_events() {
    while (take_event()) {
    }
}

MaybeError ClientSession::act(const Request& request) {
    Message reply = exchange(request);
    if (const auto* error = reply.as<Error>()) {
        return *error;
    }
    connection_.add_event(std::move(reply));
    return std::nullopt;
}

MaybeError ClientSession::ask_for_match(const Request& request) {
    MaybeError error = act(request);
    const bool went_through =
        error && has_event() &&
        (error->code == ErrorCode::busy || (error->code == ErrorCode::unknown && welcome_.match));
    return went_through ? std::nullopt : error;
}

MaybeError ClientSession::set_aside(const std::string& match) {
    const auto reply = ask(request::Pause{match});
    return reply || (reply.error().code == ErrorCode::no_match && welcome_.paused == match) ? MaybeError()
                                                                                            : reply.error();
}

Message ClientSession::exchange(const Request& request) {
    Message reply = exchange_patiently(request);
    const auto* error = reply.as<Error>();
    if (error == nullptr || error->code != ErrorCode::invite_required || !when_shut_out_ ||
        request.is<request::Hello>()) {
        return reply;
    }
    auto still_out = when_shut_out_();
    return still_out ? Message(std::move(*still_out)) : exchange_patiently(request);
}

Message ClientSession::exchange_patiently(const Request& request) {
    for (int tries = 1;; ++tries) {
        const bool is_last_try = tries == max_tries_for_a_request;
        const int connection = connections_made_;
        try {
            Message reply = call(request);
            const auto* error = reply.as<Error>();
            if (error == nullptr || !error->retry_ms || !is_worth_waiting_for(request) ||
                *error->retry_ms > longest_throttle_ms || is_last_try) {
                return reply;
            }
            const Instant allowed_at = SteadyClock::now() + std::chrono::milliseconds(*error->retry_ms);
            while (SteadyClock::now() < allowed_at) {
                listen(allowed_at);
            }
        } catch (const ConnectionLost& lost) {
            // With nobody at the keyboard and no match to save, the session fails rather than hang.
            if (is_last_try || (!hello_ && !is_persistent_ && !user_.is_attended())) {
                throw std::runtime_error(lost.what());
            }
            reconnect(lost.what());
        }
        if (connection != connections_made_ && !request.can_be_resent()) {
            return Error{ErrorCode::unknown, "The connection was lost, so that may not have been heard."};
        }
    }
}

Message ClientSession::call(const Request& request) {
    connection_.send(request);
    return await_reply();
}

// The connection stays lost, so the next wait finds that out again, and reconnects.
Message ClientSession::call_once(const Request& request) {
    try {
        return call(request);
    } catch (const ConnectionLost& lost) {
        return Error{ErrorCode::unknown, lost.what()};
    }
}

Message ClientSession::await_reply() {
    while (true) {
        if (auto reply = connection_.poll()) {
            return std::move(*reply);
        }
        user_.wait_for_reply(connection_.next_deadline());
    }
}

void ClientSession::connect() {
    connection_.connect();
    const auto greeting = await_reply().get<Greeting>();
    require_same_peer();
    if (++connections_made_ == 1 && greeting.revision < protocol_revision) {
        user_.tell(
            "This server is older than this client, so some things may not work. Ask its host to upgrade "
            "it.");
    }
    if (const auto used = expect<Ok>(call(request::Use{{"variants", "tournaments", "pause"}})); !used) {
        throw ConnectionLost(used.error().message);
    }
    user_.status_changed(*this, true);
}

// Our secrets are for the server that we first met, and must go to no other.
void ClientSession::require_same_peer() {
    const Peer now = connection_.peer();
    if (connections_made_ == 0) {
        peer_ = now;
    } else if (now.key.empty() ? now.id != peer_.id || (peer_.is_loopback && !now.is_loopback)
                               : now.key != peer_.key) {
        connection_.close();
        throw std::runtime_error(fmt::format(
            "another server now answers at {}{}", addresses().text(),
            now.key.empty() ? ": start again to play there"
                            : fmt::format(", so nothing was sent to it. The key was {} and is now {}. If the "
                                          "host has replaced the server, start again, and do what it says",
                                          peer_.key, now.key)));
    }
}

void ClientSession::reconnect(std::string reason) {
    user_.tell(fmt::format("Connection lost ({}). Reconnecting...", reason));
    const Instant give_up_at = SteadyClock::now() + give_up_after;
    for (Duration backoff = first_backoff; SteadyClock::now() < give_up_at;
         backoff = std::min(2 * backoff, longest_backoff)) {
        connection_.close();
        user_.status_changed(*this, false);
        user_.wait_to_reconnect(SteadyClock::now() + jittered(backoff));
        try {
            connect();
            resume();
            user_.tell("Reconnected.");
            return;
        } catch (const ConnectionLost& lost) {
            if (std::exchange(reason, lost.what()) != lost.what()) {
                user_.tell(fmt::format("Still trying: {}.", reason));
            }
        }
    }
    throw std::runtime_error("gave up reconnecting: " + reason);
}

void ClientSession::resume() {
    if (!hello_) {
        if (admit_ && !expect<Ok>(call(*admit_))) {
            admit_.reset();  // the next request that needs it finds another way in, or says why there is none
        }
        connection_.add_event(Welcome());
        return;
    }
    const auto reply = say_hello_again(*hello_);
    if (reply) {
        const bool is_renamed = std::exchange(welcome_, *reply).name != reply->name;
        connection_.add_event(welcome_);
        if (is_renamed) {
            user_.status_changed(*this, true);
        }
        if (is_renamed && when_renamed_) {
            when_renamed_();
        }
    } else if (reply.error().code == ErrorCode::not_found) {
        throw std::runtime_error("cannot sign in again: the host has deleted this name from the server");
    } else if (reply.error().code == ErrorCode::rate_limited) {
        throw ConnectionLost(reply.error().message);
    } else {
        throw std::runtime_error("cannot sign in again: " + reply.error().message);
    }
}

// If the connection was lost during a change of password, the old or the new password may be in force.
Expected<Welcome> ClientSession::say_hello_again(request::Hello& hello) {
    auto reply = expect<Welcome>(call(hello));
    if (reply || reply.error().code != ErrorCode::name_taken || !hello.password || !unconfirmed_password_) {
        return reply;
    }
    hello.password.swap(unconfirmed_password_);
    return expect<Welcome>(call(hello));
}

void ClientSession::listen(Instant deadline) {
    try {
        const bool had_event = connection_.has_event();
        connection_.poll();
        if (had_event || !connection_.has_event()) {
            user_.wait_for_event(std::min(deadline, connection_.next_deadline()));
            connection_.poll();
        }
    } catch (const ConnectionLost& lost) {
        reconnect(lost.what());
    }
}

}  // namespace ttt::client
