#include "server/worker_pool.hpp"

namespace ttt {

WorkerPool::WorkerPool(int workers) {
    for (int count = 0; count < workers; ++count) {
        workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }
}

void WorkerPool::start(JobOwner owner, Task task) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back({owner, std::move(task)});
    job_added_.notify_one();
}

void WorkerPool::cancel(JobOwner owner) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(waiting_, [&](const Job& job) { return job.owner == owner; });
}

void WorkerPool::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (job_added_.wait(lock, stop, [&] { return !waiting_.empty(); }) && !stop.stop_requested()) {
        const Task task = std::move(waiting_.front().task);
        waiting_.pop_front();
        lock.unlock();
        task();
        lock.lock();
    }
}

}  // namespace ttt
