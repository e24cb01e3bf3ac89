#pragma once

#include "server/ai/computer.hpp"
#include "server/ai/solver/solver.hpp"

// The computer's answers when it has all the time that it needs.
namespace ttt {

inline Budget unlimited_budget() {
    return Budget(INT64_MAX);
}

inline std::vector<Position> candidate_moves(const Board& board, Symbol mover, Level level) {
    Budget budget = unlimited_budget();
    return candidate_moves(board, mover, level, budget);
}

inline int exact_move_value(const Board& board, Symbol mover, Position cell) {
    Budget budget = unlimited_budget();
    return exact_move_value(board, mover, cell, budget).value();
}

inline Prospect exact_prospect(const Board& board, Symbol mover, Position cell) {
    Budget budget = unlimited_budget();
    return exact_prospect(board, mover, cell, budget).value();
}

}  // namespace ttt
