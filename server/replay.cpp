#include "server/replay.hpp"

#include "server/ai/review.hpp"
#include "server/core/match.hpp"

namespace ttt {

Replay reviewed_replay(const MatchToReview& subject) {
    const auto& [match, first_round] = subject;
    const MatchSetup& setup = match.setup;
    Replay replay{Match(match).entry(), static_cast<int>(match.rounds.size())};
    replay.about.ended_at = match.ended_at;
    for (auto index = first_round; index < replay.rounds_played && index - first_round < rounds_per_replay;
         ++index) {
        const Round& round = match.rounds[index];
        Replay::Round& reviewed = replay.rounds.emplace_back(Replay::Round{static_cast<int>(index) + 1});
        Board board(setup.settings.size, setup.settings.win);
        Symbol mover = setup.first_mover(reviewed.number);
        for (const Position cell : round.moves) {
            reviewed.moves.push_back({cell, mover, review_move(board, mover, cell)});
            board.place(cell, std::exchange(mover, other(mover)));
        }
        reviewed.result = round_result(board, round.outcome.value_or(Outcome()));
    }
    return replay;
}

}  // namespace ttt
