#include "server/ai/review.hpp"

#include "server/ai/solver.hpp"

namespace ttt {

MoveReview review_move(const Board& board, Symbol mover, Position cell) {
    const Prospect after = exact_prospect(board, mover, cell);
    Mistake mistake{after, after};
    for (const Position instead : board.free_cells()) {
        const Prospect prospect = exact_prospect(board, mover, instead);
        if (prospect > mistake.before) {
            mistake = {prospect, after};
        }
        if (prospect == mistake.before) {
            mistake.better.push_back(instead);
        }
    }
    return mistake.before == after ? MoveReview{false} : MoveReview{true, std::move(mistake)};
}

}  // namespace ttt
