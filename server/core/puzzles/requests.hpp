#pragma once

#include <map>

#include "server/core/deadlines.hpp"
#include "server/core/puzzles/mistake_searches.hpp"

namespace ttt::server {

// Answers `puzzle`, `solve` and `progress`. Each reads the player's `Learner` afresh, so memory holds only
// the requests that wait for a search.
class PuzzleRequests {
public:
    // Less than a client waits for any reply.
    static constexpr std::chrono::seconds longest_wait{8};

    PuzzleRequests(Context& context, const Sessions& sessions, MistakeSearches& searches);

    // Call after each search of that player's.
    void end_wait(ConnectionId player, bool has_search_failed = false);

    Instant next_deadline() const { return deadlines_.next(); }
    void expire(Instant up_to);
    void forget(ConnectionId player);
    bool empty() const { return waiting_.empty(); }

private:
    struct Waiting {
        request::Puzzle asked;
        Instant until;
    };

    MaybeError puzzle(const Session& session, const request::Puzzle& asked);
    MaybeError solve(const Session& session, const request::Solve& solve);
    MaybeError progress(const Session& session, const request::Progress& asked);

    MaybeError with_learner(const Session& session, const auto& resume);
    MaybeError pose(const Session& session, const Waiting& waiting);
    MaybeError await_search(ConnectionId player, const Waiting& waiting);

    Context& context_;
    const Sessions& sessions_;
    MistakeSearches& searches_;
    std::map<ConnectionId, Waiting> waiting_;
    Deadlines<ConnectionId> deadlines_;
};

}  // namespace ttt::server
