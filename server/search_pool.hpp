#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "server/core/outbox.hpp"

namespace ttt {

// Finds the computer's moves on threads of its own. It holds at most one waiting job for each match.
class SearchPool {
public:
    // Called on a worker's thread.
    using OnFound = std::function<void(MatchKey match, int ply, Position cell)>;

    SearchPool(int workers, OnFound on_found);

    void start(const SearchJob& job);
    void cancel(MatchKey match);

private:
    void work(const std::stop_token& stop);

    OnFound on_found_;
    std::mutex mutex_;
    std::condition_variable_any job_added_;
    std::deque<SearchJob> waiting_;
    std::vector<std::jthread> workers_;  // last, so that they stop first
};

}  // namespace ttt
