#include "server/ai/computer.hpp"

#include <algorithm>
#include <cassert>

#include "server/ai/engine/engine.hpp"
#include "server/ai/solver/solver.hpp"
#include "server/ai/ultimate/search.hpp"

namespace ttt {
namespace {

using Cells = std::vector<Position>;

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

Position medium_move(const Game& game, Random& random) {
    return game.traits().has_small_boards ? ultimate::medium_move(game, random)
                                          : one_of(medium_moves(game), random);
}

Position hard_move(const Game& game, Random& random, Effort effort) {
    if (is_solvable(game)) {
        if (const Cells perfect = perfect_moves(game, effort.portion(solver_portion)); !perfect.empty()) {
            return one_of(perfect, random);
        }
    }
    if (game.traits().has_small_boards) {
        return ultimate::best_move(game, random, effort);
    }
    if (is_five_by_five(game)) {
        return analyse(game, effort, random.next()).best;
    }
    return engine_move(field_of(game), random, effort);
}

}  // namespace

Cells perfect_moves(const Game& game, Effort effort) {
    assert(!game.outcome());
    if (Cells wins = winning_moves(game); !wins.empty()) {
        return wins;
    }
    const Cells best = exactly_best_moves(game, effort);
    const Cells trickiest =
        highest_scoring(best, [&](Position cell) { return ways_to_go_wrong(game.with(cell), effort); });
    return trickiest.empty() ? best : trickiest;
}

std::string_view revision_of(Skill skill, const Settings& settings) {
    return settings.traits().has_small_boards && (skill.strength || skill.level == Level::hard) ? "network 2"
                                                                                                : "";
}

Position choose_move(const Game& game, Skill skill, Random& random, Effort effort) {
    assert(!game.outcome());
    if (skill.strength && *skill.strength < max_strength) {
        return move_at_strength(game, *skill.strength, random, effort);
    }
    if (skill.level == Level::easy) {
        return one_of(easy_moves(game), random);
    }
    return skill.level == Level::medium ? medium_move(game, random) : hard_move(game, random, effort);
}

}  // namespace ttt
