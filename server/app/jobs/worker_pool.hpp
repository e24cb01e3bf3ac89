#pragma once

#include <array>
#include <atomic>
#include <cassert>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

#include "server/core/deadlines.hpp"
#include "server/core/jobs.hpp"

namespace ttt::server {

struct Job {
    // `stop_at` comes forward when more jobs arrive, and to the past when this one is cancelled.
    using Task = std::function<void(const std::atomic<Instant>& stop_at)>;

    JobOwner owner;
    std::string share;  // whose time it spends: an address, as a rule
    Task task;
    Instant due;  // when it should have had its turn; no earlier than that of the job before
};

// Jobs that wait for a thread. Each share gets an equal part of the time, however many jobs it has and
// however long they take. Within a share, the oldest goes first.
class FairQueue {
public:
    bool empty() const { return jobs_.empty(); }

    // Replaces any job of the same owner, which bounds the queue.
    void push(Job job, Instant now);
    void cancel(JobOwner owner);

    Job take_next(Instant now);
    Job take_oldest() {
        assert(!empty());
        return take(jobs_.begin()->first);
    }
    Instant oldest_due() const { return jobs_.begin()->second.due; }

    // Makes the share wait until every other share has had as much time.
    void charge(const std::string& share, Instant began, Instant ended);

    // When a turn of that share must end, for those waiting to have equal turns before they are due.
    Instant end_of_turn(const std::string& share, Instant began, int workers) const;

private:
    using Number = std::uint64_t;

    struct Share {
        std::set<Number> waiting;
        Instant next_turn;
    };

    Job take(Number number);
    void schedule(const std::string& name, Instant no_sooner_than);

    Number last_number_ = 0;
    std::map<Number, Job> jobs_;
    std::unordered_map<JobOwner, Number> by_owner_;
    std::unordered_map<std::string, Share> shares_;
    Deadlines<std::string> waiting_shares_;  // by next turn
    Deadlines<std::string> idle_shares_;     // each is remembered only until its next turn would have come
};

// Runs tasks on threads of its own: the more urgent first, and those of one urgency in fair shares.
//
// Each task is told when to stop, so that one which could think for ever gets `longest_turn` at most, and
// less when others are waiting.
class WorkerPool {
public:
    static constexpr std::chrono::milliseconds longest_turn{500};
    static constexpr std::chrono::milliseconds longest_wait{1500};

    enum class Urgency : std::uint8_t { high, medium, low };

    enum class Kind : std::uint8_t {
        brief,  // its tasks take what time they need

        // Its tasks heed `stop_at`, and run at low priority. One more thread gives a last short turn to any
        // that would otherwise wait longer than `longest_wait`.
        timed,

        idle,  // its tasks take what time they need, at the lowest priority
    };

    explicit WorkerPool(int workers, Kind kind = Kind::brief);

    // An owner has one waiting task at most.
    void start(JobOwner owner, std::string share, Urgency urgency, Job::Task task);
    void cancel(JobOwner owner);

private:
    struct Turn {
        const Job* job = nullptr;
        std::size_t urgency = 0;
        Instant began;
        std::atomic<Instant> stop_at;
    };

    void work(const std::stop_token& stop, Turn& turn);
    void rescue(const std::stop_token& stop, Turn& turn);
    void run(const Job& job, Turn& turn, std::unique_lock<std::mutex>& lock);
    void leave_time_for_others(Turn& turn) const;
    bool has_waiting() const;

    int worker_count_;
    std::mutex mutex_;
    std::condition_variable_any job_added_;
    std::array<FairQueue, 3> queues_;    // by urgency
    std::vector<Turn> turns_;            // one for each worker, and then the rescuer's
    std::vector<std::jthread> threads_;  // declared last, so that the threads stop first
};

}  // namespace ttt::server
