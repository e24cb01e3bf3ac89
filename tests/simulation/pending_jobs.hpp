#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "server/ai/budget.hpp"
#include "server/core/core.hpp"
#include "server/core/jobs.hpp"

namespace ttt::server {

// The work that the server's other threads would do. It waits until the simulation chooses to finish it.
class PendingJobs {
public:
    PendingJobs(Backend& backend, Random& random) : backend_(backend), random_(random) {}

    void take_from(const Work& work);
    bool empty() const;
    void clear();

    void finish_query(Core& core);
    void finish_other_than_queries(Core& core);

private:
    struct PendingQuery {
        QueryJob job;
        Continuation rest;  // once storage has answered
        std::optional<Message> review;
    };

    struct PendingMistakeSearch {
        MistakeJob job;
        std::optional<MistakeJobResult> result;
    };

    void finish_search(Core& core);
    void finish_mistake_search(Core& core);
    void finish_pairing(Core& core);
    void finish_hashes(Core& core);

    Backend& backend_;
    Random& random_;
    Budget budget_{1};  // how well the computer plays doesn't matter here
    std::deque<PendingQuery> queries_;
    std::vector<PendingMistakeSearch> mistake_searches_;
    std::vector<SearchJob> searches_;
    std::vector<PairingJob> pairings_;
    std::vector<HashJob> hashes_;
};

}  // namespace ttt::server
