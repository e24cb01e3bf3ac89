#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/steady_timer.hpp>

namespace ttt::client {

// Connects to whichever of a host's addresses answers first. As in RFC 8305, it alternates between IPv6 and
// IPv4, and begins each attempt when the one before has failed or has had a head start.
class Dialer : public std::enable_shared_from_this<Dialer> {
public:
    using Socket = asio::ip::tcp::socket;
    using OnDone = std::function<void(asio::error_code, Socket)>;

    explicit Dialer(asio::io_context& loop) : loop_(loop), head_start_(loop) {}

    // `on_done` is called once, unless this is cancelled first.
    void dial(const std::vector<asio::ip::tcp::endpoint>& best_first, OnDone on_done);
    void cancel();

private:
    void try_next();
    void finish(asio::error_code error, Socket socket);

    asio::io_context& loop_;
    asio::steady_timer head_start_;
    std::deque<asio::ip::tcp::endpoint> untried_;
    std::deque<Socket> attempts_;
    std::size_t failures_ = 0;
    asio::error_code error_to_report_;
    OnDone on_done_;
};

}  // namespace ttt::client
