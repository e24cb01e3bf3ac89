#pragma once

#include <cstdint>
#include <exception>
#include <functional>

#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>

#include "common/system/crypto.hpp"
#include "server/core/core.hpp"

namespace ttt::server {

// Runs the core on the event loop: passes it events and the time, and collects its work. No other thread
// touches the core: other threads are handed values, and post values back.
class CoreDriver {
public:
    CoreDriver(asio::io_context& loop, const Policy& policy, const Recovery& recovery,
               std::function<void(Work)> do_work);

    const Core& core() const { return core_; }

    // A commit that is due `soon` keeps 10 ms from the last, so that many people's moves share one sync.
    enum class Commit : std::uint8_t { at_once, soon };

    // Calls `event` with the core, unless the server is stopping.
    void tell(auto event, Commit commit = Commit::at_once) {
        if (!is_stopping_) {
            event(core_);
            is_urgent_ = is_urgent_ || commit == Commit::at_once;
            schedule_work();
        }
    }

    // Commits what has gathered without waiting for more.
    void hurry() {
        is_urgent_ = true;
        schedule_work();
    }

    // Unlike the events of `tell`, a commit reaches the core even while the server is stopping.
    void committed(const std::vector<SignInResult>& results);

    // Lets nothing new happen, and calls `when_settled` once the commits that are owed are done.
    void stop(std::function<void()> when_settled);
    bool is_stopping() const { return is_stopping_; }

    // Makes a task for another thread, whose result is a function to run back on the event loop.
    // An exception is thrown again there, and ends the server's turn with nothing more told to anyone.
    auto with_result_on_loop(auto task) {
        return [&loop = loop_, task = std::move(task)](const auto&... arguments) {
            try {
                asio::post(loop, task(arguments...));
            } catch (...) {
                asio::post(loop, [failure = std::current_exception()] { std::rethrow_exception(failure); });
            }
        };
    }

private:
    class SystemClock final : public Clock {
        Instant now() const override { return SteadyClock::now(); }
        std::int64_t unix_seconds() const override { return std::time(nullptr); }
    };

    void schedule_work();
    void collect_work();
    void await_deadline();

    asio::io_context& loop_;
    std::function<void(Work)> do_work_;
    SystemClock clock_;
    SecureRandom random_;
    Core core_;
    asio::steady_timer timer_;
    Instant timer_due_ = never;
    Instant last_commit_;
    bool is_urgent_ = true;  // whether the records that have gathered are to be committed at once
    bool is_work_scheduled_ = false;
    bool is_stopping_ = false;
    std::function<void()> when_settled_;
};

}  // namespace ttt::server
