#include "server/app/core_driver.hpp"

#include <utility>

namespace ttt::server {
namespace {

constexpr std::chrono::milliseconds commit_spacing{10};

}  // namespace

CoreDriver::CoreDriver(asio::io_context& loop, const Policy& policy, const Recovery& recovery,
                       std::function<void(Work)> do_work)
    : loop_(loop), do_work_(std::move(do_work)), core_(policy, clock_, random_, recovery), timer_(loop) {
    schedule_work();
}

void CoreDriver::committed(const std::vector<SignInResult>& results) {
    core_.committed(results);
    schedule_work();
}

void CoreDriver::stop(std::function<void()> when_settled) {
    is_stopping_ = true;
    when_settled_ = std::move(when_settled);
    schedule_work();
}

// The work is collected after every handler that is ready, so that all their changes share one commit.
void CoreDriver::schedule_work() {
    if (!std::exchange(is_work_scheduled_, true)) {
        asio::post(loop_, [this] { collect_work(); });
    }
}

void CoreDriver::collect_work() {
    is_work_scheduled_ = false;
    const Instant now = SteadyClock::now();
    Work work = core_.take_work(is_stopping_ || is_urgent_ || now >= last_commit_ + commit_spacing);
    if (work.transaction) {
        last_commit_ = now;
    }
    if (work.transaction || core_.is_settled()) {
        is_urgent_ = false;
    }
    do_work_(std::move(work));
    if (!is_stopping_) {
        await_deadline();
    } else if (core_.is_settled() && when_settled_) {
        std::exchange(when_settled_, nullptr)();
    }
}

// The timer is only ever moved earlier. Waking for nothing is cheaper than setting it after each move.
//
// It goes off through the kernel's queue of ready descriptors, behind every socket that had input by then. So
// deadlines are judged up to the instant that it was set for, and no later.
void CoreDriver::await_deadline() {
    const bool is_gathering = !core_.is_settled() && !core_.is_committing();
    const Instant commit_due = is_gathering ? last_commit_ + commit_spacing : never;
    const Instant due = std::max(std::min(core_.next_deadline(), commit_due), SteadyClock::now());
    if (due >= timer_due_) {
        return;
    }
    timer_due_ = due;
    timer_.expires_at(timer_due_);
    timer_.async_wait([this, due](asio::error_code cancelled) {
        if (!cancelled) {
            timer_due_ = never;
            tell([due](Core& core) { core.expire(due); });
        }
    });
}

}  // namespace ttt::server
