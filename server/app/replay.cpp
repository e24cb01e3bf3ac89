#include "server/app/replay.hpp"

#include <utility>

#include "server/ai/review.hpp"
#include "server/core/matches/match.hpp"

namespace ttt {

namespace {

Replay::Round reviewed_round(const MatchSetup& setup, int number, const Round& round, Effort effort) {
    Replay::Round reviewed{number};
    Board board(setup.settings.size, setup.settings.win);
    Symbol mover = setup.first_mover(number);
    for (MoveReview& review : review_round(board, mover, round.moves, effort)) {
        const Position cell = round.moves[reviewed.moves.size()];
        reviewed.moves.push_back({cell, mover, std::move(review)});
        board.place(cell, std::exchange(mover, other(mover)));
    }
    reviewed.result = round_result(board, round.outcome.value_or(Outcome()));
    return reviewed;
}

}  // namespace

Replay reviewed_replay(const MatchToReview& subject, Effort effort) {
    const StoredMatch& match = subject.match;
    Replay replay{Match(match).entry(), static_cast<int>(match.rounds.size())};
    replay.about.ended_at = match.ended_at;
    const int first = static_cast<int>(std::min<std::int64_t>(subject.first_round, replay.rounds_played));
    const int end = std::min(first + rounds_per_replay, replay.rounds_played);
    for (int index = first; index < end; ++index) {
        replay.rounds.push_back(
            reviewed_round(match.setup, index + 1, match.rounds[index], effort.portion(1.0 / (end - index))));
    }
    return replay;
}

}  // namespace ttt
