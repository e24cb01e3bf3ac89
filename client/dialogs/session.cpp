#include "client/dialogs/session.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "client/connection/endings.hpp"
#include "client/dialogs/input.hpp"
#include "common/system/crypto.hpp"
#include "common/text.hpp"

namespace ttt {
namespace {

using namespace std::chrono_literals;

constexpr Duration first_backoff = 250ms;
constexpr Duration longest_backoff = 3s;
constexpr Duration give_up_after = 10min;
constexpr int max_tries_for_a_request = 5;
constexpr int longest_throttle_ms = 6000;

// From half of it to all of it, so that a restarted server's clients don't all come back at once.
Duration jittered(Duration backoff) {
    return (backoff / 2) + Duration(SecureRandom().below(backoff.count() / 2));
}

}  // namespace

Session::Session(Link& link, View& view) : link_(link), view_(view), remote_(link) {
    try {
        connect();
    } catch (const NoServer& absent) {
        throw std::runtime_error(
            fmt::format("{}. Start one with ttt-server, or name another: ttt-client HOST", absent.what()));
    }
}

Expected<Welcome, Error> Session::sign_in(const request::Hello& hello) {
    auto reply = ask<Welcome>(hello);
    if (reply) {
        hello_ = hello;
        welcome_ = *reply;
        show_status(true);
    }
    return reply;
}

// A connection keeps its name for life.
void Session::sign_out() {
    hello_.reset();
    try {
        connect();
    } catch (const ConnectionLost& lost) {
        reconnect(lost.what(), Input::due);
    }
    drop_events();
}

void Session::drop_events() {
    while (take_event()) {
    }
}

std::optional<Error> Session::act(const Request& request) {
    Message reply = exchange(request);
    if (auto* error = std::get_if<Error>(&reply)) {
        return std::move(*error);
    }
    remote_.add_event(std::move(reply));
    return std::nullopt;
}

std::optional<std::string> Session::answer(const Prompt& prompt, Instant deadline) {
    while (SteadyClock::now() < deadline) {
        view_.prompt(prompt);
        if (auto line = take_line()) {
            return line;
        }
        listen(deadline, Input::due);
    }
    return std::nullopt;
}

std::optional<std::string> Session::answer_or_event(const Prompt& prompt) {
    while (!remote_.has_event()) {
        view_.prompt(prompt);
        if (auto line = take_line()) {
            return line;
        }
        listen(never, Input::due);
    }
    return std::nullopt;
}

std::optional<std::string> Session::interjection(const Prompt& prompt, Instant deadline) {
    const bool is_listening = view_.is_interactive() || !prompt.is_in_match;
    view_.prompt(prompt);
    while (!remote_.has_event() && SteadyClock::now() < deadline) {
        const auto next = view_.peek_line();
        if (is_listening && (view_.is_interactive() || !next ||
                             std::ranges::count(prompt.words, ascii_lower(*next), &KeyHint::key) > 0)) {
            if (auto line = take_line()) {
                return line;
            }
        }
        listen(deadline, is_listening ? Input::welcome : Input::ignored);
    }
    return std::nullopt;
}

void Session::await_event() {
    while (!remote_.has_event()) {
        listen(never, view_.is_full_screen() ? Input::welcome : Input::ignored);
    }
}

Message Session::exchange(const Request& request) {
    for (int tries = 1;; ++tries) {
        const bool is_last_try = tries == max_tries_for_a_request;
        try {
            Message reply = call(request);
            const auto* error = std::get_if<Error>(&reply);
            if (error == nullptr || !error->retry_ms || std::holds_alternative<request::Say>(request) ||
                *error->retry_ms > longest_throttle_ms || is_last_try) {
                return reply;
            }
            const Instant allowed_at = SteadyClock::now() + std::chrono::milliseconds(*error->retry_ms);
            while (SteadyClock::now() < allowed_at) {
                listen(allowed_at, Input::ignored);
            }
        } catch (const ConnectionLost& lost) {
            // With nobody at the keyboard and no match to save, failing is kinder than hanging.
            if (is_last_try || (!hello_ && !view_.is_interactive())) {
                throw std::runtime_error(lost.what());
            }
            reconnect(lost.what(), Input::ignored);
        }
    }
}

Message Session::call(const Request& request) {
    remote_.send(request);
    return await_reply();
}

// The connection stays lost, so the next wait finds that out again, and reconnects.
Message Session::call_once(const Request& request) {
    try {
        return call(request);
    } catch (const ConnectionLost& lost) {
        return Error{ErrorCode::unknown, lost.what()};
    }
}

Message Session::await_reply() {
    while (true) {
        if (auto reply = remote_.poll()) {
            return std::move(*reply);
        }
        wait(never, false);
    }
}

void Session::connect() {
    remote_.connect();
    const auto greeting = std::get<Greeting>(await_reply());
    if (greeting.protocol != protocol_version) {
        throw std::runtime_error(
            fmt::format("the server speaks protocol {}, and this client speaks protocol {}",
                        greeting.protocol, protocol_version));
    }
    // The token was approved for the server that we first met, and must go to no other.
    if (!server_id_.empty() && (greeting.server != server_id_ || (is_loopback_ && !link_.is_loopback()))) {
        throw std::runtime_error(
            fmt::format("another server now answers at {}: start again to play there", address().text()));
    }
    server_id_ = greeting.server;
    is_loopback_ = link_.is_loopback();
    show_status(true);
}

void Session::reconnect(std::string reason, Input input) {
    view_.tell(fmt::format("Connection lost ({}). Reconnecting...", reason));
    has_warned_ = false;
    const Instant give_up_at = SteadyClock::now() + give_up_after;
    for (Duration backoff = first_backoff; SteadyClock::now() < give_up_at;
         backoff = std::min(2 * backoff, longest_backoff)) {
        remote_.close();
        show_status(false);
        pause_until(SteadyClock::now() + jittered(backoff), input);
        try {
            connect();
            resume();
            view_.tell("Reconnected.");
            return;
        } catch (const ConnectionLost& lost) {
            if (std::exchange(reason, lost.what()) != lost.what()) {
                view_.tell(fmt::format("Still trying: {}.", reason));
            }
        }
    }
    throw std::runtime_error("gave up reconnecting: " + reason);
}

void Session::resume() {
    if (!hello_) {
        return;
    }
    const auto reply = expect<Welcome>(call(*hello_));
    if (reply) {
        welcome_ = *reply;
        remote_.add_event(welcome_);
    } else if (reply.error().code == ErrorCode::rate_limited) {
        throw ConnectionLost(reply.error().message);
    } else {
        throw std::runtime_error("cannot sign in again: " + reply.error().message);
    }
}

// While there is no connection, the only thing that a player can do is leave.
void Session::pause_until(Instant deadline, Input input) {
    while (SteadyClock::now() < deadline) {
        const auto line = view_.peek_line();
        const bool is_heard = input == Input::due || view_.is_interactive();
        const bool says_quit = line && parse_command(*line) == MatchCommand::quit;
        const bool must_confirm = view_.is_full_screen() && !leave_warning_.empty() && !has_warned_;
        if (is_heard && (view_.is_exhausted() || (says_quit && !must_confirm))) {
            throw Quit();
        }
        if (line && view_.is_interactive()) {
            view_.drop_line();
            has_warned_ = says_quit;
            view_.tell(says_quit ? leave_warning_ + " Quit again to leave now."
                                 : "Not connected yet. Wait, or type quit to leave.");
        } else {
            wait(deadline, is_heard);
        }
    }
}

// One step of waiting with no request under way.
void Session::listen(Instant deadline, Input input) {
    try {
        const bool had_event = remote_.has_event();
        remote_.poll();
        if (had_event || !remote_.has_event()) {
            wait(deadline, input != Input::ignored);
            remote_.poll();
        }
    } catch (const ConnectionLost& lost) {
        reconnect(lost.what(), input);
    }
}

void Session::wait(Instant deadline, bool keyboard) {
    const bool wants_line = keyboard && !view_.peek_line() && !view_.is_exhausted();
    const Link::Wake wake =
        link_.wait(std::min({deadline, remote_.next_deadline(), view_.update()}), wants_line);
    if (wake.was_interrupted && !view_.take_interrupt()) {
        throw Quit();
    }
    if (wake.can_read_keyboard) {
        view_.read_keyboard();
    }
}

void Session::show_status(bool is_connected) {
    view_.set_status({address().text(), hello_ ? welcome_.name : "", is_connected});
}

std::optional<std::string> Session::take_line() {
    if (view_.is_exhausted()) {
        throw Quit();
    }
    auto line = view_.peek_line();
    if (line) {
        view_.drop_line();
    }
    return line;
}

}  // namespace ttt
