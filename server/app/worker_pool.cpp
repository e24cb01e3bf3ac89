#include "server/app/worker_pool.hpp"

#include <algorithm>

#include <sys/resource.h>
#include <unistd.h>

namespace ttt {
namespace {

constexpr int background_niceness = 10;

// With this many waiting, a turn is only a few milliseconds anyway.
constexpr std::size_t max_jobs_considered = 500;

}  // namespace

WorkerPool::WorkerPool(int workers, Priority priority) : turns_(workers) {
    for (Turn& turn : turns_) {
        workers_.emplace_back([this, &turn, priority](const std::stop_token& stop) {
            if (priority == Priority::background) {  // on Linux, each thread has a niceness of its own
                ::setpriority(PRIO_PROCESS, ::gettid(), background_niceness);
            }
            work(stop, turn);
        });
    }
}

void WorkerPool::start(JobOwner owner, Task task) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back({owner, std::move(task), SteadyClock::now() + longest_wait});
    for (Turn& turn : turns_) {
        if (turn.owner) {
            leave_time_for(waiting_.size() - 1, turn);
        }
    }
    job_added_.notify_one();
}

void WorkerPool::cancel(JobOwner owner) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(waiting_, [&](const Job& job) { return job.owner == owner; });
    for (Turn& turn : turns_) {
        if (turn.owner == owner) {
            turn.stop_at = turn.began;
        }
    }
}

void WorkerPool::work(const std::stop_token& stop, Turn& turn) {
    std::unique_lock lock(mutex_);
    while (job_added_.wait(lock, stop, [&] { return !waiting_.empty(); }) && !stop.stop_requested()) {
        const Job job = std::move(waiting_.front());
        waiting_.pop_front();
        turn.owner = job.owner;
        turn.began = SteadyClock::now();
        turn.stop_at = std::min(turn.began + longest_turn, job.due);
        for (std::size_t place = 0; place < std::min(waiting_.size(), max_jobs_considered); ++place) {
            leave_time_for(place, turn);
        }
        lock.unlock();
        job.task(turn.stop_at);
        lock.lock();
        turn.owner.reset();
    }
}

// The time until that job is due is split evenly among this turn and those up to its own.
void WorkerPool::leave_time_for(std::size_t place, Turn& turn) const {
    const auto turns_to_fit = static_cast<int>(place / turns_.size()) + 2;
    turn.stop_at =
        std::min(turn.stop_at.load(), turn.began + ((waiting_[place].due - turn.began) / turns_to_fit));
}

}  // namespace ttt
