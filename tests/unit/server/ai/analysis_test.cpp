#include "server/ai/computer.hpp"
#include "server/ai/engine/engine.hpp"
#include "server/ai/solver/solver.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/unhurried.hpp"

namespace ttt {
namespace {

constexpr Settings five_by_five{.size = 5, .win = 4};

Analysis analysed(const Game& game, std::int64_t nodes) {
    Budget budget(nodes);
    return analyse(game, budget);
}

// By the rules alone.
Prospect perfect_prospect(const Game& game) {
    if (game.outcome()) {
        return game.outcome()->winner ? Prospect::loss : Prospect::tie;
    }
    Prospect best = winning_moves(game).empty() ? Prospect::loss : Prospect::win;
    for (const Position cell : game.legal_moves()) {
        best = best == Prospect::win
                   ? best
                   : std::max(best, for_the_other(perfect_prospect(game.with(cell))).value());
    }
    return best;
}

}  // namespace

TEST_CASE("with four in a row, 5x5 is proved a tie and 6x6 a win") {
    CHECK(analysed(Game(five_by_five), 300'000).outcome == Prospect::tie);
    CHECK(analysed(Game({.size = 6, .win = 4}), 20'000).outcome == Prospect::win);
}

TEST_CASE("late on 5x5, the analysis agrees with plain minimax") {
    SeededRandom random(1);
    std::set<Prospect> seen;
    for (int sample = 0; sample < 150; ++sample) {
        Game game({.size = 5, .win = 4, .early_tie = false});
        while (!game.outcome() && game.board().free_count() > 7) {
            game.play(random_move(game, random));
        }
        if (!game.outcome()) {
            const Analysis analysis = analysed(game, 10'000);
            REQUIRE(analysis.outcome == perfect_prospect(game));
            REQUIRE(analysis.outcome == for_the_other(perfect_prospect(game.with(analysis.best))));
            seen.insert(analysis.outcome.value());
        }
    }
    CHECK(seen.size() == 3);
}

TEST_CASE("every win and loss that the engine claims is one, by the solvers") {
    SeededRandom random(3);
    int claims = 0;
    for (int sample = 0; sample < 150; ++sample) {
        for (Game game({.size = sample % 3 == 0 ? 5 : 4, .win = 3 + (sample % 2)}); !game.outcome();
             game.play(random_move(game, random))) {
            Field field = field_of(game);
            Budget budget(1000);
            if (const Analysis analysis = engine_analysis(field, random, budget); analysis.outcome) {
                ++claims;
                REQUIRE(exact_prospect(game, analysis.best) == analysis.outcome);
                for (const Position cell : game.legal_moves()) {
                    REQUIRE(
                        (analysis.outcome == Prospect::win || exact_prospect(game, cell) == Prospect::loss));
                }
            }
        }
    }
    CHECK(claims > 500);
}

TEST_CASE("in every variant an analysis has a legal line, and only a proof scores 0 or 1") {
    SeededRandom random(4);
    for (const Variant variant :
         {Variant::classic, Variant::ultimate, Variant::misere, Variant::vanishing, Variant::exact}) {
        for (Game game = game_of(variant); !game.outcome(); game.play(random_move(game, random))) {
            const Analysis analysis = analysed(game, 1000);
            REQUIRE(analysis.line.at(0) == analysis.best);
            Game next = game;
            for (const Position cell : analysis.line) {
                REQUIRE(!next.validate(cell));
                next.play(cell);
            }
            REQUIRE((analysis.outcome || (analysis.score > 0 && analysis.score < 1)));
        }
    }
}

}  // namespace ttt
