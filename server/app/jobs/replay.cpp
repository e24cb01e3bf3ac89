#include "server/app/jobs/replay.hpp"

#include <utility>

#include "server/ai/review.hpp"
#include "server/ai/solver/solver.hpp"
#include "server/core/matches/match.hpp"

namespace ttt {
namespace {

Replay::Round reviewed_round(int number, const Game& game, Effort effort) {
    Replay::Round reviewed{number, {}, {game.outcome().value_or(Outcome()), game.line()}};
    Symbol mover = game.restarted().mover();
    for (MoveReview& review : review_game(game, effort)) {
        const Position cell = game.moves()[reviewed.moves.size()];
        reviewed.moves.push_back({cell, std::exchange(mover, other(mover)), std::move(review)});
    }
    return reviewed;
}

}  // namespace

Replay reviewed_replay(const MatchToReview& subject, Effort effort) {
    const StoredMatch& match = subject.match;
    Replay replay{history_entry(match, {}), static_cast<int>(match.rounds.size())};
    const int first = static_cast<int>(std::min<std::int64_t>(subject.first_round, replay.rounds_played));
    const int last = std::min(first + rounds_per_replay, replay.rounds_played);
    for (int number = first + 1; number <= last; ++number) {
        if (const auto game = match.game(number)) {
            // The solver needs most for the first round, which fills its table.
            const double portion = is_solvable(game->board()) ? 1 : 1.0 / (last - number + 1);
            replay.rounds.push_back(reviewed_round(number, *game, effort.portion(portion)));
        }
    }
    return replay;
}

}  // namespace ttt
