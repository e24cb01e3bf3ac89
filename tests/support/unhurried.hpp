#pragma once

#include "server/ai/computer.hpp"
#include "server/ai/solver/solver.hpp"

// The computer's answers when it has all the time that it needs.
namespace ttt {

inline Budget unlimited_budget() {
    return Budget(INT64_MAX);
}

// Every move that the level might make in a solvable game.
inline std::vector<Position> candidate_moves(const Game& game, Level level) {
    if (level != Level::hard) {
        return level == Level::easy ? easy_moves(game) : medium_moves(game);
    }
    Budget budget = unlimited_budget();
    return perfect_moves(game, budget);
}

inline int exact_move_value(const Game& game, Position cell) {
    Budget budget = unlimited_budget();
    return exact_move_value(game, cell, budget).value();
}

inline Prospect exact_prospect(const Game& game, Position cell) {
    Budget budget = unlimited_budget();
    return exact_prospect(game, cell, budget).value();
}

}  // namespace ttt
