#pragma once

#include <string>
#include <unordered_map>

#include "common/token_bucket.hpp"
#include "server/core/context.hpp"
#include "server/core/deadlines.hpp"

namespace ttt::server {

// A token bucket for each address or player. Only those who have spent a token lately take memory.
class RateLimiter {
public:
    static constexpr std::size_t max_entries = 100'000;

    RateLimiter(const Clock& clock, Rate rate, bool is_on = true)
        : clock_(clock), rate_(rate), is_on_(is_on) {}

    // The time until `who` may spend a token: zero if that is now.
    Duration wait(const std::string& who) const;
    // The time until the bucket of `who` is full again.
    Duration debt(const std::string& who) const;

    bool try_spend(const std::string& who);
    void refund(const std::string& who);

private:
    const Clock& clock_;
    Rate rate_;
    bool is_on_;
    std::unordered_map<std::string, TokenBucket> buckets_;
    Deadlines<std::string> refills_;
};

}  // namespace ttt::server
