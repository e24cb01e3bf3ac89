#include "client/shared/connection/dialer.hpp"

#include <algorithm>
#include <utility>

namespace ttt::client {
namespace {

using asio::ip::tcp;

constexpr std::chrono::milliseconds head_start{250};
constexpr std::size_t max_attempts = 16;

std::deque<tcp::endpoint> alternating_families(std::vector<tcp::endpoint> rest) {
    std::deque<tcp::endpoint> order;
    while (!rest.empty() && order.size() < max_attempts) {
        auto next = std::ranges::find_if(rest, [&](const tcp::endpoint& one) {
            return order.empty() || one.protocol() != order.back().protocol();
        });
        next = next == rest.end() ? rest.begin() : next;
        order.push_back(*next);
        rest.erase(next);
    }
    return order;
}

}  // namespace

void Dialer::dial(const std::vector<tcp::endpoint>& best_first, OnDone on_done) {
    untried_ = alternating_families(best_first);
    on_done_ = std::move(on_done);
    untried_.empty() ? finish(asio::error::host_not_found, Socket(loop_)) : try_next();
}

void Dialer::cancel() {
    on_done_ = nullptr;
    untried_.clear();
    for (Socket& attempt : attempts_) {
        asio::error_code ignored;
        attempt.close(ignored);
    }
}

void Dialer::try_next() {
    if (untried_.empty()) {
        return;
    }
    Socket& socket = attempts_.emplace_back(loop_);
    socket.async_connect(
        untried_.front(), [this, self = shared_from_this(), &socket](asio::error_code error) {
            // "Refused" is more useful to report than an address family that this machine has no route for.
            error_to_report_ =
                error_to_report_ && error != asio::error::connection_refused ? error_to_report_ : error;
            if (!error) {
                finish(error, std::move(socket));
            } else if (++failures_ == attempts_.size() && untried_.empty()) {
                finish(error_to_report_, Socket(loop_));
            } else {
                try_next();
            }
        });
    untried_.pop_front();
    head_start_.expires_after(head_start);
    head_start_.async_wait([this, self = shared_from_this()](asio::error_code cancelled) {
        if (!cancelled) {
            try_next();
        }
    });
}

void Dialer::finish(asio::error_code error, Socket socket) {
    const OnDone on_done = std::exchange(on_done_, nullptr);
    cancel();
    if (on_done) {
        on_done(error, std::move(socket));
    }
}

}  // namespace ttt::client
