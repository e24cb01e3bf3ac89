#pragma once

#include <functional>
#include <future>
#include <memory>

#include "common/system/address.hpp"
#include "common/time.hpp"
#include "server/core/backend.hpp"

namespace ttt::server {

// Begins a check of storage, whose future holds an exception if it fails. Called from any thread.
using HealthCheck = std::function<std::future<void>()>;

// Counts and times what the server does. This base class does nothing, for a server with no metrics port.
class Metrics {
public:
    virtual ~Metrics() = default;

    virtual std::optional<Address> address() const { return std::nullopt; }

    // The server is healthy only between `began_leading` and `stopped_leading`.
    virtual void began_leading(const HealthCheck& /*check*/) {}
    virtual void stopped_leading() {}

    // Called from the event loop.
    virtual void connected() {}
    virtual void requested(ConnectionId /*connection*/, const Request& /*request*/) {}
    virtual void replied(ConnectionId /*connection*/, const Message& /*reply*/) {}
    virtual void disconnected(ConnectionId /*connection*/) {}
    virtual void refused(ErrorCode /*code*/) {}
    virtual void set_live_matches(std::size_t /*count*/) {}

    // Called from any thread.
    virtual void committed(const Transaction& /*transaction*/, Duration /*taken*/) {}
    virtual void searched(Duration /*taken*/) {}
};

// Serves /metrics and /healthz for as long as the result lives. Throws if it can't.
std::unique_ptr<Metrics> serve_metrics(const Address& address);

}  // namespace ttt::server
