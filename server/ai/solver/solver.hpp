#pragma once

#include <climits>

#include "common/game/game.hpp"
#include "common/game/review.hpp"
#include "server/ai/budget.hpp"

namespace ttt {

// The solver's share of a move's effort. The rest is for the engine, should the solver give up.
inline constexpr double solver_portion = 0.8;

// Whether the game is small enough to be searched to the end.
bool is_solvable(const Game& game);

// What a legal move is worth to the mover, if both play perfectly from there on: 0 for a tie, above for a
// win and below for a loss. The sooner the end, the farther from 0.
//
// Nothing if the effort runs out first, which matters only in the classic game on 4x4.
std::optional<int> exact_move_value(const Game& game, Position cell, Effort effort);

// The plies to the end of the game, including the move whose `exact_move_value` is `value`.
int plies_to_end(const Game& game, int value);

// The moves of the highest exact value. None, if the effort runs out.
std::vector<Position> exactly_best_moves(const Game& game, Effort effort);

// The classic game on 5x5 is solved too, but only for its result and not for how soon it ends.
bool is_five_by_five(const Game& game);

// What a legal move leads to, however soon or late, in a game that is solvable or on 5x5.
std::optional<Prospect> exact_prospect(const Game& game, Position cell, Effort effort);

// The cells with the highest score. None, if any score isn't known.
std::vector<Position> highest_scoring(const std::vector<Position>& cells, auto score_of) {
    std::vector<Position> best;
    int best_score = INT_MIN;
    for (const Position cell : cells) {
        const std::optional<int> score = score_of(cell);
        if (!score) {
            return {};
        }
        if (score > best_score) {
            best.clear();
            best_score = *score;
        }
        if (score == best_score) {
            best.push_back(cell);
        }
    }
    return best;
}

// The exact value of a move in the classic game or misere, up to 4x4. A win is worth one more than the cells
// that it leaves free.
std::optional<int> move_value_by_lines(const Game& game, Position cell, Effort effort);

}  // namespace ttt

namespace ttt::vanishing {

// The exact value of a move, but for repetitions that are further off than the move itself. A win is worth
// one more than the moves that it leaves before the game's limit.
int move_value(const Game& game, Position cell);

}  // namespace ttt::vanishing

namespace ttt {

// The mover's prospect in the classic game on 5x5. Nothing if the effort runs out.
std::optional<Prospect> prospect_on_five_by_five(const Game& game, Effort effort);

}  // namespace ttt
