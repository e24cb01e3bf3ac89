#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "server/core/jobs.hpp"

namespace ttt {

// Runs tasks in order on threads of its own. An owner has one task at most, which bounds the queue.
class WorkerPool {
public:
    using Task = std::function<void()>;

    explicit WorkerPool(int workers);

    void start(JobOwner owner, Task task);
    void cancel(JobOwner owner);

private:
    struct Job {
        JobOwner owner;
        Task task;
    };

    void work(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any job_added_;
    std::deque<Job> waiting_;
    std::vector<std::jthread> workers_;  // last, so that they stop first
};

}  // namespace ttt
