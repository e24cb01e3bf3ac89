#include "server/search_pool.hpp"

#include "server/ai/computer.hpp"

namespace ttt {

SearchPool::SearchPool(int workers, OnFound on_found) : on_found_(std::move(on_found)) {
    for (int count = 0; count < workers; ++count) {
        workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }
}

void SearchPool::start(const SearchJob& job) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(job);
    job_added_.notify_one();
}

void SearchPool::cancel(MatchKey match) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(waiting_, [&](const SearchJob& job) { return job.match == match; });
}

void SearchPool::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (job_added_.wait(lock, stop, [&] { return !waiting_.empty(); }) && !stop.stop_requested()) {
        const SearchJob job = waiting_.front();
        waiting_.pop_front();
        lock.unlock();
        SeededRandom random(job.seed);
        on_found_(job.match, job.ply, choose_move(job.board, job.mover, job.level, random));
        lock.lock();
    }
}

}  // namespace ttt
