#pragma once

#include "server/app/core_driver.hpp"
#include "server/app/metrics.hpp"
#include "server/net/listener.hpp"

namespace ttt::server {

// Joins the sockets to the core: requests go in, and its messages come out.
class Network final : private Listener::Handler {
public:
    Network(asio::io_context& loop, const NetOptions& options, ServerKey& key, const Greeting& greeting,
            CoreDriver& driver, Metrics& metrics)
        : driver_(driver), metrics_(metrics), listener_(loop, options, key, greeting, *this) {}

    Listener& listener() { return listener_; }

    // Sends the messages, and watches for the departure of clients that are waiting for a job.
    void deliver(const Work& work);

private:
    void queue(const Delivery& delivery);

    void connected(ConnectionId connection, const std::string& address) override;
    void requested(ConnectionId connection, const Request& request) override;
    void hurry() override { driver_.hurry(); }
    void refused(ErrorCode code) override { metrics_.refused(code); }
    void disconnected(ConnectionId connection) override;

    CoreDriver& driver_;
    Metrics& metrics_;
    Listener listener_;
};

}  // namespace ttt::server
