#pragma once

#include <future>

#include <asio/thread_pool.hpp>

#include "server/app/core_driver.hpp"
#include "server/app/logging.hpp"
#include "server/app/metrics.hpp"

namespace ttt::server {

// The one thread that writes to storage. It also looks there for what an operator's command has changed.
class Writer {
public:
    Writer(asio::io_context& loop, Backend& backend, CoreDriver& driver, Metrics& metrics);

    void commit(Transaction transaction);

    // Blocks while a commit is under way, up to the limit.
    void await_commit(Duration limit);

    // Fulfils the promise if a commit could reach the disk now, and else gives it the failure.
    void check_health(const std::shared_ptr<std::promise<void>>& checked);

private:
    void poll_host_changes();
    void enforce(const HostChanges& changes);

    Backend& backend_;
    CoreDriver& driver_;
    Metrics& metrics_;
    EventLog event_log_;
    asio::steady_timer poll_timer_;
    std::future<void> commit_;
    asio::thread_pool thread_{1};  // declared last, so that it is joined first
};

}  // namespace ttt::server
