#include <algorithm>

#include "server/app/jobs/worker_pool.hpp"

namespace ttt::server {

void FairQueue::push(Job job, Instant now) {
    cancel(job.owner);
    while (const auto name = idle_shares_.take_due(now)) {
        shares_.erase(*name);
    }
    Share& share = shares_[job.share];
    share.waiting.insert(++last_number_);
    if (share.waiting.size() == 1) {
        schedule(job.share, now);
    }
    by_owner_[job.owner] = last_number_;
    jobs_.emplace(last_number_, std::move(job));
}

void FairQueue::cancel(JobOwner owner) {
    if (const auto found = by_owner_.find(owner); found != by_owner_.end()) {
        take(found->second);
    }
}

Job FairQueue::take_next(Instant now) {
    assert(!empty());
    const std::string name = waiting_shares_.take_due(never).value_or("");
    Job job = take(*shares_.at(name).waiting.begin());
    schedule(name, now);
    return job;
}

void FairQueue::charge(const std::string& share, Instant began, Instant ended) {
    const auto others = waiting_shares_.size() - (shares_[share].waiting.empty() ? 0 : 1);
    schedule(share, ended + ((ended - began) * static_cast<int>(others)));
}

Instant FairQueue::end_of_turn(const std::string& share, Instant began, int workers) const {
    const auto leaving_time_for = [&](std::size_t turns, Number last) {
        const int rounds = (static_cast<int>(turns) + workers - 1) / workers;
        return began + ((jobs_.at(last).due - began) / (rounds + 1));
    };
    if (empty()) {
        return never;
    }
    const Instant end = leaving_time_for(waiting_shares_.size(), jobs_.rbegin()->first);
    const auto own = shares_.find(share);
    if (own == shares_.end() || own->second.waiting.empty()) {
        return end;
    }
    const std::set<Number>& waiting = own->second.waiting;
    return std::min(end, leaving_time_for(waiting.size() * waiting_shares_.size(), *waiting.rbegin()));
}

Job FairQueue::take(Number number) {
    Job job = std::move(jobs_.extract(number).mapped());
    by_owner_.erase(job.owner);
    shares_.at(job.share).waiting.erase(number);
    schedule(job.share, {});
    return job;
}

void FairQueue::schedule(const std::string& name, Instant no_sooner_than) {
    Share& share = shares_.at(name);
    share.next_turn = std::max(share.next_turn, no_sooner_than);
    waiting_shares_.set(name, share.waiting.empty() ? never : share.next_turn);
    idle_shares_.set(name, share.waiting.empty() ? share.next_turn : never);
}

}  // namespace ttt::server
