#pragma once

#include <string_view>
#include <vector>

#include "common/game/game.hpp"
#include "common/game/review.hpp"
#include "common/game/swap2.hpp"
#include "common/random.hpp"
#include "server/ai/budget.hpp"

namespace ttt {

// Every move that `hard` might make in a solvable game. None, if the effort runs out.
std::vector<Position> perfect_moves(const Game& game, Effort effort);

// Only `hard` and the strengths take an effort worth mentioning.
Position choose_move(const Game& game, Skill skill, Random& random, Effort effort);

// Differs between versions that play differently at that skill, so that a ladder doesn't mix their results.
std::string_view revision_of(Skill skill, const Settings& settings);

// While no side is chosen in swap2: the better side and O's best move, where it may choose; and else a stone
// towards an even position. It is the same at every skill.
Decision swap2_decision(const Game& game, Random& random, Effort effort);

// The moves that win at once.
std::vector<Position> winning_moves(const Game& game);

// Every move that `easy`, or `medium`, might make in a game that isn't over. Neither searches.
std::vector<Position> easy_moves(const Game& game);
std::vector<Position> medium_moves(const Game& game);

// Chooses a move for a strength below the highest. It errs as people do: it looks only so far ahead, and now
// and then it plays what looks good without a thought for the opponent's plans.
Position move_at_strength(const Game& game, int strength, Random& random, Effort effort);

// Analyses an unfinished game, by whichever search suits it. With no effort at all, it still finds a move.
// The seed chooses among moves that seem equal.
Analysis analyse(const Game& game, Effort effort, std::uint64_t seed = 1);

// Judges and scores each move, while the effort lasts, and picks the few at which the game turned. `blunder`
// and `mistake` say only what is proved. The moves of an opening are nobody's mistake.
std::vector<MoveReview> review_game(const Game& game, Effort effort, std::size_t opening_moves = 0);

}  // namespace ttt
