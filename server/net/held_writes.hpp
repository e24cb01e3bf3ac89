#pragma once

#include <array>
#include <memory>
#include <vector>

#include <asio/io_context.hpp>
#include <asio/steady_timer.hpp>

#include "server/net/connection.hpp"

namespace ttt::server {

// Connections whose output is kept back, so that it may share a packet with their next message. Sending is
// the largest part of a move's cost, and a quick opponent's answer is only a few commits away.
class HeldWrites {
public:
    explicit HeldWrites(asio::io_context& loop) : timer_(loop) {}

    // The connection's requests are still taken while its output is held.
    void hold(std::shared_ptr<ClientConnection> connection);

    // Called as each commit begins. Writes to the connections that have waited long enough.
    void age();

    void write_all();

private:
    struct Held {
        std::shared_ptr<ClientConnection> connection;
        std::uint32_t times_proceeded = 0;  // if the connection's count differs, the output has gone
    };

    static constexpr std::size_t ages = 10;

    static void write_to(std::vector<Held>& held);
    void age_in_case_of_a_stall(Instant from);

    std::array<std::vector<Held>, ages> by_age_;
    asio::steady_timer timer_;
    bool is_timer_set_ = false;
};

}  // namespace ttt::server
