#pragma once

#include <algorithm>

#include "common/time.hpp"

namespace ttt::server {

// Tells a program that sends request after request from a person, who won't notice a few milliseconds.
class Pace {
public:
    void count_request(Instant now) {
        quiet_at_ = std::min(std::max(quiet_at_, now) + interval, now + ((burst + 1) * interval));
        is_quick_ = quiet_at_ > now + (burst * interval);
    }

    // Whether the latest request went beyond two a second, in bursts of three.
    bool is_quick() const { return is_quick_; }

private:
    static constexpr Duration interval = std::chrono::milliseconds(500);
    static constexpr int burst = 3;

    Instant quiet_at_;
    bool is_quick_ = false;
};

}  // namespace ttt::server
