#include "tests/simulation/pending_jobs.hpp"

#include <algorithm>
#include <utility>

#include "server/ai/computer.hpp"
#include "server/app/jobs/tasks.hpp"
#include "tests/support/require.hpp"
#include "tests/support/rig.hpp"

namespace ttt::server {

void PendingJobs::take_from(const Work& work) {
    searches_.insert(searches_.end(), work.searches.begin(), work.searches.end());
    pairings_.insert(pairings_.end(), work.pairings.begin(), work.pairings.end());
    hashes_.insert(hashes_.end(), work.hashes.begin(), work.hashes.end());
    for (const MistakeJob& job : work.mistake_searches) {
        require(
            std::ranges::none_of(mistake_searches_,
                                 [&](const auto& other) { return other.job.connection == job.connection; }),
            "a player has two searches for mistakes under way");
        mistake_searches_.push_back({job});
    }
    for (const ReviewJob& job : work.reviews) {
        queries_.push_back({{job.connection}, nullptr, answer_review(job, budget_)});
    }
    for (const QueryJob& job : work.queries) {
        queries_.push_back({job});
    }
}

bool PendingJobs::empty() const {
    return queries_.empty() && searches_.empty() && pairings_.empty() && hashes_.empty() &&
           mistake_searches_.empty();
}

void PendingJobs::clear() {
    queries_.clear();
    searches_.clear();
    pairings_.clear();
    hashes_.clear();
    mistake_searches_.clear();
}

void PendingJobs::finish_other_than_queries(Core& core) {
    finish_search(core);
    finish_pairing(core);
    finish_hashes(core);
    finish_mistake_search(core);
}

void PendingJobs::finish_query(Core& core) {
    if (queries_.empty()) {
        return;
    }
    auto& [job, rest, review] = queries_.front();
    if (!rest && !review) {
        rest = job.run(backend_);
    } else {
        review ? core.answered(job.connection, *review) : core.resume(job.connection, rest);
        queries_.pop_front();
    }
}

// In any order, and whether or not it was cancelled.
void PendingJobs::finish_search(Core& core) {
    if (!searches_.empty()) {
        std::swap(searches_[random_.below(searches_.size())], searches_.back());
        const SearchJob job = searches_.back();
        searches_.pop_back();
        core.searched(job, job.are_sides_open
                               ? decide(job, budget_)
                               : Decision{choose_move(job.game, Level::medium, random_, budget_)});
    }
}

// In any order, and whether or not it was cancelled. The read and its result take a step each, so that a
// match can end between them.
void PendingJobs::finish_mistake_search(Core& core) {
    if (mistake_searches_.empty()) {
        return;
    }
    std::swap(mistake_searches_[random_.below(mistake_searches_.size())], mistake_searches_.back());
    auto& [job, result] = mistake_searches_.back();
    if (result) {
        core.searched(job, *result);
        mistake_searches_.pop_back();
    } else if (random_.below(20) == 0) {
        result = {.has_failed = true};
    } else {
        result = find_mistakes(job.player, backend_.round_to_search(job.player), budget_);
    }
}

void PendingJobs::finish_pairing(Core& core) {
    for (const PairingJob& job : std::exchange(pairings_, {})) {
        core.paired(job, job.run());
    }
}

void PendingJobs::finish_hashes(Core& core) {
    for (const HashJob& job : std::exchange(hashes_, {})) {
        core.hashed(job.connection, test_hash(job));
    }
}

}  // namespace ttt::server
