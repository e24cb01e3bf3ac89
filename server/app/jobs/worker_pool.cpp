#include "server/app/jobs/worker_pool.hpp"

#include <algorithm>

#include <sys/resource.h>
#include <unistd.h>

namespace ttt::server {
namespace {

constexpr int timed_niceness = 10;
constexpr int idle_niceness = 19;

// The last part of `longest_wait`, which is kept for the rescuer's turns.
constexpr std::chrono::milliseconds rescue_time{200};

}  // namespace

WorkerPool::WorkerPool(int workers, Kind kind)
    : worker_count_(workers), turns_(workers + (kind == Kind::timed ? 1 : 0)) {
    for (Turn& turn : turns_) {
        const bool is_worker = std::ssize(threads_) < workers;
        threads_.emplace_back([this, &turn, kind, is_worker](const std::stop_token& stop) {
            if (kind != Kind::brief) {  // on Linux, each thread has a niceness of its own
                ::setpriority(PRIO_PROCESS, ::gettid(), kind == Kind::timed ? timed_niceness : idle_niceness);
            }
            is_worker ? work(stop, turn) : rescue(stop, turn);
        });
    }
}

void WorkerPool::start(JobOwner owner, std::string share, Urgency urgency, Job::Task task) {
    const std::scoped_lock lock(mutex_);
    const Instant now = SteadyClock::now();
    queues_.at(static_cast<std::size_t>(urgency))
        .push({owner, std::move(share), std::move(task), now + longest_wait - rescue_time}, now);
    for (int worker = 0; worker < worker_count_; ++worker) {
        if (turns_[worker].job != nullptr) {
            leave_time_for_others(turns_[worker]);
        }
    }
    job_added_.notify_all();
}

void WorkerPool::cancel(JobOwner owner) {
    const std::scoped_lock lock(mutex_);
    for (FairQueue& queue : queues_) {
        queue.cancel(owner);
    }
    for (Turn& turn : turns_) {
        if (turn.job != nullptr && turn.job->owner == owner) {
            turn.stop_at = turn.began;
        }
    }
}

void WorkerPool::work(const std::stop_token& stop, Turn& turn) {
    std::unique_lock lock(mutex_);
    while (job_added_.wait(lock, stop, [this] { return has_waiting(); }) && !stop.stop_requested()) {
        turn.urgency = std::ranges::find(queues_, false, &FairQueue::empty) - queues_.begin();
        turn.began = SteadyClock::now();
        FairQueue& queue = queues_.at(turn.urgency);
        const Job job = queue.take_next(turn.began);
        turn.job = &job;
        turn.stop_at = std::min(turn.began + longest_turn, job.due + (rescue_time / 2));
        leave_time_for_others(turn);
        run(job, turn, lock);
        queue.charge(job.share, turn.began, SteadyClock::now());
    }
}

// Each overdue job gets half of the time that it has left, so that any number of jobs fit.
void WorkerPool::rescue(const std::stop_token& stop, Turn& turn) {
    const auto first_due = [](const FairQueue& queue) { return queue.empty() ? never : queue.oldest_due(); };
    std::unique_lock lock(mutex_);
    while (job_added_.wait(lock, stop, [this] { return has_waiting(); }) && !stop.stop_requested()) {
        FairQueue& queue = *std::ranges::min_element(queues_, std::less(), first_due);
        turn.began = SteadyClock::now();
        if (const Instant due = queue.oldest_due(); due > turn.began) {
            job_added_.wait_until(lock, stop, due, [] { return false; });
            continue;
        }
        const Job job = queue.take_oldest();
        turn.job = &job;
        turn.stop_at = turn.began + ((job.due + rescue_time - turn.began) / 2);
        run(job, turn, lock);
    }
}

void WorkerPool::run(const Job& job, Turn& turn, std::unique_lock<std::mutex>& lock) {
    lock.unlock();
    job.task(turn.stop_at);
    lock.lock();
    turn.job = nullptr;
}

// Shortens the turn for waiting jobs that are at least as urgent.
void WorkerPool::leave_time_for_others(Turn& turn) const {
    for (std::size_t urgency = 0; urgency <= turn.urgency; ++urgency) {
        turn.stop_at = std::min(turn.stop_at.load(),
                                queues_.at(urgency).end_of_turn(turn.job->share, turn.began, worker_count_));
    }
}

bool WorkerPool::has_waiting() const {
    return !std::ranges::all_of(queues_, &FairQueue::empty);
}

}  // namespace ttt::server
