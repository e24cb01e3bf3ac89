#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <stop_token>
#include <utility>

#include "common/time.hpp"

namespace ttt {

// How much a search may think: a number of nodes, which is repeatable, or until an instant, which another
// thread may bring forward.
class Budget {
public:
    explicit Budget(std::int64_t max_nodes, std::stop_token cancelled = {})
        : max_nodes_(max_nodes), cancelled_(std::move(cancelled)) {}
    explicit Budget(const std::atomic<Instant>& stop_at, Instant at_the_latest = never)
        : stop_at_(&stop_at), at_the_latest_(at_the_latest) {
        measure();
    }

    std::int64_t nodes() const { return nodes_; }
    bool is_repeatable() const { return stop_at_ == nullptr; }

    // The fraction of the budget that is spent: 1 or more once it is used up.
    double spent() const { return spent_; }

    void count_node() {
        constexpr int nodes_between_measures = 64;
        if (++nodes_ % nodes_between_measures == 0) {
            measure();
        }
    }

private:
    void measure() {
        if (stop_at_ == nullptr) {
            spent_ = cancelled_.stop_requested()
                         ? 1
                         : static_cast<double>(nodes_) / static_cast<double>(max_nodes_);
            return;
        }
        const Instant now = SteadyClock::now();
        const Instant stop_at = std::min(stop_at_->load(), at_the_latest_);
        spent_ = now >= stop_at ? 1 : std::chrono::duration<double>(now - began_) / (stop_at - began_);
    }

    std::int64_t max_nodes_ = 0;
    std::stop_token cancelled_;
    const std::atomic<Instant>* stop_at_ = nullptr;
    Instant at_the_latest_ = never;
    Instant began_ = SteadyClock::now();
    std::int64_t nodes_ = 0;
    double spent_ = 0;
};

// The part of a budget that one stage of the work may use. What it leaves goes to the later stages.
class Effort {
public:
    Effort(Budget& budget) : budget_(&budget), era_(budget.is_repeatable() ? new_era() : 0) {}

    bool is_used_up() const { return budget_->spent() >= until_ || budget_->nodes() >= until_node_; }

    // Searches of one era share their transposition table's entries. All timed searches are of one era, so
    // that a move profits from the last. A repeatable search gets a new era.
    std::uint64_t era() const { return era_; }

    // Counts a node. False if the effort is then used up.
    bool try_node() const {
        budget_->count_node();
        return !is_used_up();
    }

    Effort portion(double of_what_is_left) const {
        Effort part = *this;
        if (!is_used_up() && of_what_is_left < 1) {
            part.until_ = budget_->spent() + ((until_ - budget_->spent()) * of_what_is_left);
        }
        return part;
    }

    Effort with_at_most(std::int64_t nodes) const {
        Effort part = *this;
        part.until_node_ = std::min(until_node_, budget_->nodes() + nodes);
        return part;
    }

    // The same effort in a new era, so that the search learns nothing from earlier ones.
    Effort afresh() const {
        Effort fresh = *this;
        fresh.era_ = new_era();
        return fresh;
    }

private:
    static std::uint64_t new_era() {
        thread_local std::uint64_t last = 0;
        return ++last;
    }

    Budget* budget_;
    std::uint64_t era_;
    std::int64_t until_node_ = INT64_MAX;
    double until_ = 1;
};

}  // namespace ttt
