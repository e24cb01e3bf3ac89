#include "server/app/jobs/replay.hpp"

#include <utility>

#include "server/ai/review.hpp"
#include "server/ai/solver/solver.hpp"
#include "server/core/matches/match.hpp"

namespace ttt {
namespace {

Replay::Round reviewed_round(const StoredMatch& match, int number, const Game& game,
                             std::vector<MoveReview> reviews) {
    const Round& round = match.rounds[number - 1];
    Replay::Round reviewed{
        number, {}, {game.outcome().value_or(Outcome()), game.line(), round.is_agreed, round.note}};
    Symbol mover = game.restarted().mover();
    for (MoveReview& review : reviews) {
        const std::size_t index = reviewed.moves.size();
        const bool is_opening = index < match.setup.opening(number).size();  // and so nobody's mistake
        reviewed.moves.push_back({game.moves()[index], std::exchange(mover, other(mover)),
                                  is_opening ? MoveReview{false} : std::move(review),
                                  round.times.empty() ? std::nullopt : round.times[index], is_opening});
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
            const double portion = is_solvable(*game) ? 1 : 1.0 / (last - number + 1);
            auto reviews = subject.judges_moves ? review_game(*game, effort.portion(portion))
                                                : std::vector<MoveReview>(game->moves().size());
            replay.rounds.push_back(reviewed_round(match, number, *game, std::move(reviews)));
        }
    }
    return replay;
}

}  // namespace ttt
