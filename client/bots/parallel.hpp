#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "client/shared/connection/endings.hpp"
#include "client/shared/connection/event_loop.hpp"

namespace ttt::client {

// A semaphore that admits threads in the order in which they came, and wakes only the next in line.
class FairSemaphore {
public:
    explicit FairSemaphore(int places) : free_(places) {}

    void lock() {
        std::unique_lock guard(mutex_);
        if (free_ > 0) {
            --free_;
            return;
        }
        Waiter waiter;
        waiters_.push_back(&waiter);
        waiter.admitted.wait(guard, [&] { return waiter.is_admitted; });
    }

    void unlock() {
        const std::lock_guard guard(mutex_);
        if (waiters_.empty()) {
            ++free_;
            return;
        }
        waiters_.front()->is_admitted = true;
        waiters_.front()->admitted.notify_one();
        waiters_.pop_front();
    }

private:
    struct Waiter {
        std::condition_variable admitted;
        bool is_admitted = false;
    };

    std::mutex mutex_;
    std::deque<Waiter*> waiters_;
    int free_;
};

// While this lives, Ctrl-C and the like don't kill the client, which would leave its temporary files behind.
class Interruptions {
public:
    // Throws `Quit` once a signal has come, or `interrupt` has been called. Any thread may call this.
    void check() {
        const std::lock_guard guard(mutex_);
        is_interrupted_ = is_interrupted_ || loop_.wait(SteadyClock::now(), false).was_interrupted;
        if (is_interrupted_) {
            throw Quit();
        }
    }

    void interrupt() {
        const std::lock_guard guard(mutex_);
        is_interrupted_ = true;
    }

private:
    std::mutex mutex_;
    EventLoop loop_;
    bool is_interrupted_ = false;
};

// Calls `work` with each index, on `jobs` threads. The first exception interrupts the rest, and is rethrown.
void in_parallel(std::size_t count, int jobs, Interruptions& interruptions, auto work) {
    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;
    std::once_flag has_failed;
    const auto work_on = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++) {
                interruptions.check();
                work(index);
            }
        } catch (...) {
            std::call_once(has_failed, [&] { failure = std::current_exception(); });
            interruptions.interrupt();
        }
    };
    std::vector<std::jthread> threads(std::min<std::size_t>(jobs, count));
    for (std::jthread& thread : threads) {
        thread = std::jthread(work_on);
    }
    threads.clear();
    if (failure) {
        std::rethrow_exception(failure);
    }
}

}  // namespace ttt::client
