#include "server/ai/solver/solver.hpp"

#include "server/ai/solver/lines.hpp"
#include "server/ai/solver/vanishing.hpp"

namespace ttt {

bool is_solvable(const Game& game) {
    const Variant variant = game.settings().variant;
    return variant == Variant::misere || variant == Variant::vanishing ||
           (variant == Variant::classic && game.board().size() <= 4);
}

std::optional<int> exact_move_value(const Game& game, Position cell, Effort effort) {
    return game.settings().variant == Variant::vanishing ? vanishing::move_value(game, cell)
                                                         : move_value_by_lines(game, cell, effort);
}

std::optional<Prospect> exact_prospect(const Game& game, Position cell, Effort effort) {
    const auto value = exact_move_value(game, cell, effort);
    if (!value) {
        return std::nullopt;
    }
    if (value == 0) {
        return Prospect::tie;
    }
    return value > 0 ? Prospect::win : Prospect::loss;
}

}  // namespace ttt
