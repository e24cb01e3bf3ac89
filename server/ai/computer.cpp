#include "server/ai/computer.hpp"

#include <algorithm>
#include <limits>

#include "server/ai/casual.hpp"
#include "server/ai/engine/engine.hpp"
#include "server/ai/solver/solver.hpp"
#include "server/ai/ultimate/search.hpp"

namespace ttt {
namespace {

using Cells = std::vector<Position>;

// None, if a score isn't known.
Cells highest_scoring(const Cells& cells, auto score_of) {
    Cells best;
    int best_score = std::numeric_limits<int>::min();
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

// How many of the mover's moves would throw away a win or a tie.
std::optional<int> ways_to_go_wrong(const Game& game, Effort effort) {
    const Cells moves = game.legal_moves();
    const Cells right = highest_scoring(moves, [&](Position cell) {
        const auto prospect = exact_prospect(game, cell, effort);
        return prospect ? std::optional(static_cast<int>(*prospect)) : std::nullopt;
    });
    return right.empty() && !moves.empty() ? std::nullopt
                                           : std::optional(static_cast<int>(moves.size() - right.size()));
}

Position one_of(const Cells& cells, Random& random) {
    return cells[random.below(cells.size())];
}

Position medium_move(const Game& game, Random& random, Effort effort) {
    constexpr int ultimate_plies = 2;  // who sees less has no idea of the small boards
    return game.settings().variant == Variant::ultimate
               ? ultimate::best_move(game, random, effort, ultimate_plies)
               : one_of(medium_moves(game), random);
}

Position hard_move(const Game& game, Random& random, Effort effort) {
    constexpr double solver_portion = 0.8;
    if (is_solvable(game)) {
        if (const Cells perfect = perfect_moves(game, effort.portion(solver_portion)); !perfect.empty()) {
            return one_of(perfect, random);
        }
    }
    const Variant variant = game.settings().variant;
    return variant == Variant::ultimate ? ultimate::best_move(game, random, effort)
                                        : engine_move(game.board(), game.mover(), random, effort, variant);
}

}  // namespace

Cells perfect_moves(const Game& game, Effort effort) {
    if (Cells wins = winning_moves(game); !wins.empty()) {
        return wins;
    }
    const Cells best = highest_scoring(game.legal_moves(),
                                       [&](Position cell) { return exact_move_value(game, cell, effort); });
    const Cells trickiest =
        highest_scoring(best, [&](Position cell) { return ways_to_go_wrong(game.with(cell), effort); });
    return trickiest.empty() ? best : trickiest;
}

Position choose_move(const Game& game, Level level, Random& random, Effort effort) {
    if (level == Level::easy) {
        return one_of(easy_moves(game), random);
    }
    return level == Level::medium ? medium_move(game, random, effort) : hard_move(game, random, effort);
}

}  // namespace ttt
