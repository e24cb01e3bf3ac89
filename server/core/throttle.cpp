#include "server/core/throttle.hpp"

namespace ttt {

Duration Throttle::wait(const std::string& address) const {
    const auto found = allowances_.find(address);
    return found == allowances_.end() ? Duration::zero() : found->second.wait(context_.clock.now());
}

bool Throttle::try_spend(const std::string& address) {
    if (!context_.policy.limit_by_address) {
        return true;
    }
    // A full allowance is the same as none. At the bound, the one nearest to full is forgotten early.
    const Instant now = context_.clock.now();
    while (const auto refilled = refills_.take_due(allowances_.size() < max_addresses ? now : never)) {
        allowances_.erase(*refilled);
    }
    Allowance& allowance = allowances_.try_emplace(address, rate_).first->second;
    const bool spent = allowance.try_spend(now);
    refills_.set(address, allowance.full_at());
    return spent;
}

void Throttle::refund(const std::string& address) {
    if (const auto found = allowances_.find(address); found != allowances_.end()) {
        found->second.refund();
        refills_.set(address, found->second.full_at());
    }
}

}  // namespace ttt
