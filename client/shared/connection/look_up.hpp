#pragma once

#include <functional>
#include <memory>
#include <vector>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>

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

}  // namespace ttt::client
