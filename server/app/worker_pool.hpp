#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "common/time.hpp"
#include "server/core/jobs.hpp"

namespace ttt {

// Runs tasks in order on threads of its own. An owner has one task at most, which bounds the queue.
//
// Each task is told when to stop, so that one which could think for ever shares the pool fairly: it gets
// `longest_turn` at most, and less when that would keep it or a later one past `longest_wait`.
class WorkerPool {
public:
    static constexpr std::chrono::milliseconds longest_turn{500};
    static constexpr std::chrono::milliseconds longest_wait{1500};

    // `stop_at` comes forward when more tasks arrive, and to the past when this one is cancelled.
    using Task = std::function<void(const std::atomic<Instant>& stop_at)>;

    enum class Priority : std::uint8_t { normal, background };

    explicit WorkerPool(int workers, Priority priority = Priority::normal);

    void start(JobOwner owner, Task task);
    void cancel(JobOwner owner);

private:
    struct Job {
        JobOwner owner;
        Task task;
        Instant due;
    };

    struct Turn {
        std::optional<JobOwner> owner;
        Instant began;
        std::atomic<Instant> stop_at;
    };

    void work(const std::stop_token& stop, Turn& turn);
    void leave_time_for(std::size_t place, Turn& turn) const;

    std::mutex mutex_;
    std::condition_variable_any job_added_;
    std::deque<Job> waiting_;
    std::vector<Turn> turns_;            // one for each worker
    std::vector<std::jthread> workers_;  // last, so that they stop first
};

}  // namespace ttt
