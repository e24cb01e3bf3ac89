#include "server/core/puzzles/requests.hpp"

#include "server/core/puzzles/practice.hpp"

namespace ttt::server {

PuzzleRequests::PuzzleRequests(Context& context, const Sessions& sessions, MistakeSearches& searches)
    : context_(context), sessions_(sessions), searches_(searches) {
    context.router.on(this, &PuzzleRequests::puzzle);
    context.router.on(this, &PuzzleRequests::solve);
    context.router.on(this, &PuzzleRequests::progress);
}

MaybeError PuzzleRequests::with_learner(const Session& session, const auto& resume) {
    return context_.query(
        session, [player = caller_of(session).name](Backend& backend) { return backend.learner(player); },
        resume);
}

// The latest round is searched first, so after one search its mistakes come before older ones.
MaybeError PuzzleRequests::puzzle(const Session& session, const request::Puzzle& asked) {
    const Waiting waiting{asked, context_.clock.now() + longest_wait};
    return asked.from == PuzzleSource::mine && searches_.has_new_match(session.connection)
               ? await_search(session.connection, waiting)
               : pose(session, waiting);
}

MaybeError PuzzleRequests::pose(const Session& session, const Waiting& waiting) {
    const bool is_final =
        waiting.asked.from != PuzzleSource::mine || searches_.is_complete(session.connection);
    return with_learner(
        session, [this, waiting, is_final](const Session& asker, const Learner& learner) -> MaybeError {
            const auto chosen = choose_puzzle(learner, waiting.asked, context_.clock.unix_seconds());
            if (chosen || is_final) {
                searches_.start(asker.connection);
                return chosen ? context_.reply(asker.connection, *chosen) : chosen.error();
            }
            if (searches_.is_complete(asker.connection)) {  // the last searches ended after the read
                return pose(asker, waiting);
            }
            if (context_.clock.now() < waiting.until) {
                return await_search(asker.connection, waiting);
            }
            return Error{ErrorCode::not_found,
                         "Your games are still being searched for mistakes. Ask again soon."};
        });
}

MaybeError PuzzleRequests::await_search(ConnectionId player, const Waiting& waiting) {
    waiting_[player] = waiting;
    deadlines_.set(player, waiting.until);
    searches_.start(player, true);
    return std::nullopt;
}

void PuzzleRequests::end_wait(ConnectionId player, bool has_search_failed) {
    deadlines_.clear(player);
    if (const auto waiting = waiting_.extract(player)) {
        context_.reply_if_failed(
            player, has_search_failed ? unreadable_error() : pose(sessions_.at(player), waiting.mapped()));
    }
}

void PuzzleRequests::expire(Instant up_to) {
    while (const auto player = deadlines_.take_due(up_to)) {
        end_wait(*player);
    }
}

void PuzzleRequests::forget(ConnectionId player) {
    deadlines_.clear(player);
    waiting_.erase(player);
}

MaybeError PuzzleRequests::solve(const Session& session, const request::Solve& solve) {
    return with_learner(session, [this, solve](const Session& asker, const Learner& learner) -> MaybeError {
        const Puzzle* found = find_puzzle(learner, solve.puzzle);
        const auto verdict =
            found != nullptr ? judge(*found, solve.moves, solve.give_up) : not_found("puzzle");
        if (!verdict) {
            return verdict.error();
        }
        auto tried = count_verdict(caller_of(asker).name, learner, solve.puzzle, verdict->correct,
                                   context_.clock.unix_seconds());
        if (const bool is_first_move = solve.moves.size() <= 1; tried && is_first_move) {
            context_.outbox.record(std::move(*tried));
        }
        return context_.reply(asker.connection, *verdict);
    });
}

MaybeError PuzzleRequests::progress(const Session& session, const request::Progress& /*asked*/) {
    const auto read = [player = caller_of(session).name,
                       is_complete = searches_.is_complete(session.connection)](Backend& backend) {
        const bool is_searching =
            !is_complete && backend.round_to_search(player);  // first, so that no result is missed
        return std::pair(backend.learner(player), is_searching);
    };
    searches_.start(session.connection);
    return context_.query(session, read, [this](const Session& asker, const std::pair<Learner, bool>& found) {
        PlayerProgress shown = progress_of(found.first, context_.clock.unix_seconds());
        shown.searching = found.second;
        return context_.reply(asker.connection, std::move(shown));
    });
}

}  // namespace ttt::server
