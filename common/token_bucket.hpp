#pragma once

#include <algorithm>

#include "common/time.hpp"

namespace ttt {

struct Rate {
    int burst = 1;      // how many tokens may be spent at once
    Duration interval;  // how long it takes to earn a token back
};

// A token bucket, kept as the instant at which it will be full again.
class TokenBucket {
public:
    explicit TokenBucket(Rate rate) : rate_(rate) {}

    // The time until a token may be spent: zero if that is now.
    Duration wait(Instant now) const {
        return std::max(full_at_ - now - ((rate_.burst - 1) * rate_.interval), Duration::zero());
    }

    bool try_spend(Instant now) {
        if (wait(now) > Duration::zero()) {
            return false;
        }
        full_at_ = std::max(full_at_, now) + rate_.interval;
        return true;
    }

    void refund() { full_at_ -= rate_.interval; }
    void drain(Instant now) { full_at_ = now + (rate_.burst * rate_.interval); }

    Instant full_at() const { return full_at_; }

private:
    Rate rate_;
    Instant full_at_;
};

}  // namespace ttt
