#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/steady_timer.hpp>

#include "common/error.hpp"
#include "common/system/address.hpp"

namespace ttt::client {

// Finds a host's addresses. A running `getaddrinfo` can't be cancelled, and Asio's resolver would make the
// program wait for it before ending. So this uses a thread of its own, and simply abandons it.
class LookUp {
public:
    using Endpoints = std::vector<asio::ip::tcp::endpoint>;

    // `on_found` runs on the loop. It may still do so just after this has been destroyed.
    LookUp(asio::io_context& loop, const Address& address, std::function<void(Expected<Endpoints>)> on_found);
    LookUp(const LookUp&) = delete;
    LookUp& operator=(const LookUp&) = delete;
    ~LookUp();

private:
    struct Mailbox;
    std::shared_ptr<Mailbox> mailbox_;
};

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
