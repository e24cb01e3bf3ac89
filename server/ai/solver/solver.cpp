#include "server/ai/solver/solver.hpp"

#include <cassert>

#include "common/game/game.hpp"

namespace ttt {

bool is_solvable(const Game& game) {
    const VariantTraits& traits = game.traits();
    return !traits.has_small_boards && !traits.is_exact && game.board().size() <= 4;
}

std::optional<int> exact_move_value(const Game& game, Position cell, Effort effort) {
    assert(is_solvable(game));
    return game.traits().has_fading_marks() ? vanishing::move_value(game, cell)
                                            : move_value_by_lines(game, cell, effort);
}

int plies_to_end(const Game& game, int value) {
    assert(value != 0);
    const bool vanishes = game.traits().has_fading_marks();
    const int moves_left = vanishes ? static_cast<int>(game.traits().max_moves - game.moves().size())
                                    : game.board().free_count();
    return moves_left - std::abs(value) + 1;
}

std::vector<Position> exactly_best_moves(const Game& game, Effort effort) {
    return highest_scoring(game.legal_moves(),
                           [&](Position cell) { return exact_move_value(game, cell, effort); });
}

bool is_five_by_five(const Game& game) {
    return game.settings().is_classic() && game.board().size() == 5;
}

std::optional<Prospect> exact_prospect(const Game& game, Position cell, Effort effort) {
    if (is_five_by_five(game)) {
        const Game next = game.with(cell);
        if (const auto& outcome = next.outcome()) {
            return outcome->winner ? Prospect::win : Prospect::tie;
        }
        return for_the_other(prospect_on_five_by_five(next, effort));
    }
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
