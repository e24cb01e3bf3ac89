#include "server/app/signals.hpp"

#include <csignal>

namespace ttt {

Signals::Signals(asio::io_context& loop, std::function<void()> stop, std::function<void()> reload)
    : signals_(loop, SIGINT, SIGTERM, SIGHUP), stop_(std::move(stop)), reload_(std::move(reload)) {
    await();
}

void Signals::await() {
    signals_.async_wait([this](asio::error_code, int signal) {
        signal == SIGHUP ? reload_() : stop_();
        await();
    });
}

}  // namespace ttt
