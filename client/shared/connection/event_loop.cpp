#include "client/shared/connection/event_loop.hpp"

#include <csignal>
#include <utility>

#include <poll.h>

#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>

#include "client/shared/connection/endings.hpp"

namespace ttt::client {
namespace {

bool can_read_keyboard() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    return ::poll(&input, 1, 0) > 0;
}

}  // namespace

struct EventLoop::Parts {
    asio::io_context loop{1};
    asio::signal_set signals{loop};
    asio::posix::stream_descriptor keyboard{loop};
    bool watching_keyboard = false;
    bool was_interrupted = false;
    bool must_end = false;

    void watch_signals() {
        signals.async_wait([this](asio::error_code, int signal) {
            was_interrupted = was_interrupted || signal == SIGINT;
            must_end = must_end || signal == SIGTERM || signal == SIGHUP || signal == SIGQUIT;
            watch_signals();
        });
    }

    void watch_keyboard() {
        if (std::exchange(watching_keyboard, true)) {
            return;
        }
        if (!keyboard.is_open()) {
            keyboard.assign(::dup(STDIN_FILENO));
        }
        keyboard.async_wait(asio::posix::descriptor_base::wait_read,
                            [this](asio::error_code) { watching_keyboard = false; });
        // Asio has just made standard input non-blocking, which also affects our output and the shell.
        // Waiting works without that.
        keyboard.native_non_blocking(false);
    }
};

EventLoop::EventLoop() : parts_(std::make_unique<Parts>()) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGWINCH, SIGCONT}) {
        parts_->signals.add(signal);
        // Without SA_RESTART, resizing the window could interrupt a write to a full pipe or terminal.
        struct sigaction action{};
        ::sigaction(signal, nullptr, &action);
        action.sa_flags |= signal == SIGWINCH || signal == SIGCONT ? SA_RESTART : 0;
        ::sigaction(signal, &action, nullptr);
    }
    parts_->watch_signals();
}

EventLoop::~EventLoop() = default;

asio::io_context& EventLoop::context() {
    return parts_->loop;
}

EventLoop::Wake EventLoop::wait(Instant deadline, bool keyboard) {
    if (!keyboard || !can_read_keyboard()) {
        if (keyboard) {
            parts_->watch_keyboard();
        }
        parts_->loop.run_one_until(deadline);
    }
    parts_->loop.poll();
    if (parts_->must_end) {
        throw Quit();
    }
    return {keyboard && can_read_keyboard(), std::exchange(parts_->was_interrupted, false)};
}

void EventLoop::end() {
    asio::post(parts_->loop, [this] { parts_->must_end = true; });
}

}  // namespace ttt::client
