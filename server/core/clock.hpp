#pragma once

#include <algorithm>
#include <cstdint>

#include "common/time.hpp"

namespace ttt::server {

class Clock {
public:
    virtual ~Clock() = default;
    virtual Instant now() const = 0;
    virtual std::int64_t unix_seconds() const = 0;
};

// The time in which players could act, by which every clock and grace period runs.
//
// It moves only when the server shows that it is working, and by `longest_step` at most. So a stall, whether
// of the process or of a commit, costs players no more than that.
class PlayClock {
public:
    static constexpr std::chrono::milliseconds longest_step{100};

    explicit PlayClock(const Clock& clock) : clock_(clock) {}

    Instant now() const { return now_; }

    // Called at every event.
    void tick() {
        if (!is_committing_) {
            const Instant real = clock_.now();
            now_ += std::min<Duration>(real - ticked_at_, longest_step);
            ticked_at_ = real;
        }
    }

    // A commit is one step, since nobody is answered during it.
    void commit_began() { is_committing_ = true; }
    void commit_ended() {
        is_committing_ = false;
        tick();
    }

    // The play time at a real instant, or an earlier time, but never a later one.
    Instant as_of(Instant real) const { return real < ticked_at_ ? now_ - (ticked_at_ - real) : now_; }

    // The real instant at which it must tick next, so as to reach the deadline on time.
    Instant next_tick(Instant deadline) const {
        if (deadline == never || (deadline > now_ && is_committing_)) {
            return never;
        }
        return ticked_at_ + std::clamp<Duration>(deadline - now_, Duration::zero(), longest_step / 2);
    }

private:
    const Clock& clock_;
    Instant ticked_at_ = clock_.now();
    Instant now_;
    bool is_committing_ = false;
};

}  // namespace ttt::server
