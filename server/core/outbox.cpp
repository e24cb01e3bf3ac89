#include "server/core/outbox.hpp"

#include <iterator>
#include <utility>

namespace ttt::server {
namespace {

template <class Item>
void move_to_end(std::vector<Item>& items, std::vector<Item>& destination) {
    if (destination.empty()) {
        destination.swap(items);
    } else {
        std::move(items.begin(), items.end(), std::back_inserter(destination));
    }
}

}  // namespace

void Outbox::cancel_jobs_of(JobOwner owner) {
    std::erase_if(ready_.searches, [&](const SearchJob& job) { return job.owner == owner; });
    const auto is_theirs = [&](const auto& job) { return JobOwner(job.connection) == owner; };
    std::erase_if(ready_.reviews, is_theirs);
    std::erase_if(ready_.hashes, is_theirs);
    std::erase_if(ready_.queries, is_theirs);
    std::erase_if(open_.queries, is_theirs);
    const auto is_their_search = [&](const MistakeJob& job) { return job.owner() == owner; };
    std::erase_if(ready_.mistake_searches, is_their_search);
    std::erase_if(open_.mistake_searches, is_their_search);
    if (committing_) {
        std::erase_if(committing_->queries, is_theirs);
        std::erase_if(committing_->mistake_searches, is_their_search);
    }
    ready_.cancelled.push_back(owner);
}

Work Outbox::take_work(bool may_commit) {
    if (is_settled()) {
        release(std::exchange(open_, {open_.number + 1}));
    } else if (!committing_ && may_commit) {
        committing_ = std::exchange(open_, {open_.number + 1});
        // Reserves room, since the next batch will be about as large as this one.
        open_.deliveries.reserve(committing_->deliveries.size());
        open_.transaction.records.reserve(committing_->transaction.records.size());
        ready_.transaction = std::move(committing_->transaction);
    }
    return std::exchange(ready_, {});
}

void Outbox::committed() {
    if (committing_) {
        release(std::move(*committing_));
        committing_.reset();
    }
}

void Outbox::release(Batch batch) {
    released_ = batch.number;
    move_to_end(batch.deliveries, ready_.deliveries);
    move_to_end(batch.queries, ready_.queries);
    move_to_end(batch.mistake_searches, ready_.mistake_searches);
}

}  // namespace ttt::server
