#pragma once

#include <memory>

#include "common/time.hpp"

namespace asio {
class io_context;  // NOLINT(readability-identifier-naming): Asio's name
}

namespace ttt::client {

// The one place where the client waits: for the network, the keyboard and signals at once.
class EventLoop {
public:
    EventLoop();
    ~EventLoop();

    asio::io_context& context();

    struct Wake {
        bool can_read_keyboard = false;
        bool was_interrupted = false;  // by SIGINT
    };

    // Waits for activity, a window change or the deadline. Throws `Quit` on a terminating signal.
    Wake wait(Instant deadline, bool keyboard);

    // Has the effect of a terminating signal. Any thread may call this.
    void end();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace ttt::client
