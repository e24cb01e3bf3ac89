#include "server/core/rate_limiter.hpp"

namespace ttt::server {

Duration RateLimiter::wait(const std::string& who) const {
    const auto found = buckets_.find(who);
    return found == buckets_.end() ? Duration::zero() : found->second.wait(clock_.now());
}

Duration RateLimiter::debt(const std::string& who) const {
    const auto found = buckets_.find(who);
    return found == buckets_.end() ? Duration::zero()
                                   : std::max(found->second.full_at() - clock_.now(), Duration::zero());
}

bool RateLimiter::try_spend(const std::string& who) {
    if (!is_on_) {
        return true;
    }
    // A full bucket is the same as none. At `max_entries`, the bucket nearest to full is forgotten early.
    const Instant now = clock_.now();
    while (const auto refilled = refills_.take_due(buckets_.size() < max_entries ? now : never)) {
        buckets_.erase(*refilled);
    }
    TokenBucket& bucket = buckets_.try_emplace(who, rate_).first->second;
    const bool spent = bucket.try_spend(now);
    refills_.set(who, bucket.full_at());
    return spent;
}

void RateLimiter::refund(const std::string& who) {
    if (const auto found = buckets_.find(who); found != buckets_.end()) {
        found->second.refund();
        refills_.set(who, found->second.full_at());
    }
}

}  // namespace ttt::server
