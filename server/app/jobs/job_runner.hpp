#pragma once

#include <stop_token>

#include <asio/thread_pool.hpp>

#include "server/app/core_driver.hpp"
#include "server/app/jobs/worker_pool.hpp"
#include "server/app/metrics.hpp"

namespace ttt::server {

// Runs the core's queries, searches, reviews, pairing and hashing on other threads, and brings their results
// back.
class JobRunner {
public:
    JobRunner(Backend& backend, CoreDriver& driver, Metrics& metrics);
    JobRunner(const JobRunner&) = delete;
    JobRunner& operator=(const JobRunner&) = delete;
    ~JobRunner() { stopping_.request_stop(); }

    void run(const Work& work);

private:
    void start(const QueryJob& job);
    void start(const SearchJob& job);
    void start(const ReviewJob& job);
    void start(const PairingJob& job);
    void start(const HashJob& job);
    void start(const MistakeJob& job);
    void search(const MistakeJob& job, const std::optional<RoundToSearch>& round);
    WorkerPool& thinkers_for(const Settings& settings, bool searches);

    Backend& backend_;
    CoreDriver& driver_;
    Metrics& metrics_;
    std::stop_source stopping_;
    WorkerPool quick_thinker_{1};  // so that a simple move never queues behind a long search
    WorkerPool deep_thinkers_;
    WorkerPool hashers_{2};
    WorkerPool mistake_finder_{1, WorkerPool::Kind::idle};
    asio::thread_pool pairer_{1};
    WorkerPool reader_{1};  // stops first, since it hands rounds to the other pools
};

}  // namespace ttt::server
