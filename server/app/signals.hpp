#pragma once

#include <functional>

#include <asio/io_context.hpp>
#include <asio/signal_set.hpp>

namespace ttt {

// Turns signals into calls on the event loop: SIGINT and SIGTERM stop the server, and SIGHUP reloads.
class Signals {
public:
    Signals(asio::io_context& loop, std::function<void()> stop, std::function<void()> reload);

private:
    void await();

    asio::signal_set signals_;
    std::function<void()> stop_;
    std::function<void()> reload_;
};

}  // namespace ttt
