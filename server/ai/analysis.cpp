#include <cassert>

#include "server/ai/computer.hpp"
#include "server/ai/engine/engine.hpp"
#include "server/ai/solver/solver.hpp"
#include "server/ai/ultimate/search.hpp"

namespace ttt {
namespace {

std::optional<Analysis> solved(const Game& game, Effort effort) {
    Analysis analysis;
    for (Game next = game; !next.outcome() && analysis.line.size() < Analysis::max_line;) {
        const std::vector<Position> best = exactly_best_moves(next, effort);
        if (best.empty()) {
            break;
        }
        analysis.line.push_back(best.front());
        next.play(best.front());
    }
    const auto prospect =
        analysis.line.empty() ? std::nullopt : exact_prospect(game, analysis.line.front(), effort);
    if (!prospect) {
        return std::nullopt;
    }
    analysis.best = analysis.line.front();
    analysis.prove(*prospect);
    return analysis;
}

// Takes the engine's move, unless the solver shows that it worsens the result. So only the first move of the
// line is certain.
Analysis on_five_by_five(const Game& game, Random& random, Effort effort) {
    constexpr int nodes_for_a_choice = 20'000;
    Field field = field_of(game);
    const Effort solver = effort.portion(solver_portion);
    const auto prospect = prospect_on_five_by_five(game, solver);
    if (!prospect) {
        return engine_analysis(field, random, effort);
    }
    const auto keeps_it = [&](Position cell) { return exact_prospect(game, cell, solver) == prospect; };
    Analysis analysis = engine_analysis(field, random, effort.portion(0.5).with_at_most(nodes_for_a_choice));
    if (!keeps_it(analysis.best)) {
        const std::vector<Position> moves = game.legal_moves();
        const auto right = std::ranges::find_if(moves, keeps_it);
        if (right == moves.end()) {
            return analysis;
        }
        analysis = {.best = *right, .line = {*right}};
    }
    analysis.prove(*prospect);
    return analysis;
}

}  // namespace

Analysis analyse(const Game& game, Effort effort, std::uint64_t seed) {
    assert(!game.outcome());
    SeededRandom random(seed);
    if (game.traits().has_small_boards) {
        return ultimate::analyse(game, effort);
    }
    if (is_five_by_five(game)) {
        return on_five_by_five(game, random, effort);
    }
    if (const auto analysis =
            is_solvable(game) ? solved(game, effort.portion(solver_portion)) : std::nullopt) {
        return *analysis;
    }
    Field field = field_of(game);
    return engine_analysis(field, random, effort);
}

}  // namespace ttt
