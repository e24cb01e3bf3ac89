#include "server/ai/puzzles/proofs.hpp"

#include "tests/support/boards.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/proof_check.hpp"

namespace ttt {
namespace {

std::optional<Puzzle> proved_puzzle(const Game& game, std::int64_t nodes = 2'000'000) {
    Budget budget(nodes);
    return puzzle_at(game, budget);
}

bool has_a_choice_that_matters(const Game& game) {
    std::set<std::pair<bool, bool>> results;
    for (const Position move : game.legal_moves()) {
        results.emplace(keeps_goal_by_brute_force(game, move, Goal::win),
                        keeps_goal_by_brute_force(game, move, Goal::hold));
    }
    return results.size() > 1;
}

// Random moves, up to that many free cells. Nothing if the game ends first.
std::optional<Game> random_position(Category category, int free_cells, Random& random) {
    Game game(puzzle_settings(category));
    while (!game.outcome() && game.board().free_count() > free_cells) {
        game.play(random_move(game, random));
    }
    return game.outcome() ? std::nullopt : std::optional(game);
}

}  // namespace

TEST_CASE(
    "a position of 3x3 or 4x4 is a puzzle exactly if the move matters, and brute force agrees with every "
    "verdict") {
    const Category category =
        GENERATE(Category{}, Category{Variant::misere, 3, 3}, Category{Variant::classic, 4, 3},
                 Category{Variant::classic, 4, 4}, Category{Variant::misere, 4, 3});
    SeededRandom random(1);
    int puzzles = 0;
    for (int trial = 0; trial < 100; ++trial) {
        if (const auto game = random_position(category, 3 + (trial % 5), random)) {
            CAPTURE(game->board().rows());
            const auto puzzle = proved_puzzle(*game);
            REQUIRE(puzzle.has_value() == has_a_choice_that_matters(*game));
            REQUIRE((!puzzle || (is_playable(*puzzle) && !fault_of(*puzzle))));
            puzzles += puzzle ? 1 : 0;
        }
    }
    CHECK(puzzles > 5);
}

TEST_CASE("brute force agrees with the verdicts near the end of a game on the larger boards") {
    const Category category = GENERATE(Category{Variant::classic, 5, 4}, Category{Variant::classic, 6, 4},
                                       Category{Variant::classic, 7, 5}, Category{Variant::exact, 7, 5});
    SeededRandom random(1);
    int puzzles = 0;
    for (int trial = 0; trial < 40; ++trial) {
        Game game(puzzle_settings(category));
        for (int tries = 0; tries < 200 && game.board().free_count() > 7; ++tries) {
            const Game next = game.with(random_move(game, random));
            game = next.outcome() ? game : next;
        }
        if (const auto puzzle = game.board().free_count() == 7 ? proved_puzzle(game) : std::nullopt) {
            CAPTURE(game.board().rows());
            REQUIRE_FALSE(fault_of(*puzzle));
            ++puzzles;
        }
    }
    CHECK(puzzles > 5);
}

TEST_CASE("brute force agrees with the verdicts in vanishing, repetitions and all") {
    SeededRandom random(1);
    for (int puzzles = 0; puzzles < 4;) {
        Game game = game_of(Variant::vanishing);
        while (!game.outcome() && game.moves().size() < 9) {
            game.play(random_move(game, random));
        }
        if (const auto puzzle = game.outcome() ? std::nullopt : proved_puzzle(game)) {
            REQUIRE_FALSE(fault_of(*puzzle));
            ++puzzles;
        }
    }
}

TEST_CASE("the check of verdicts notices a right move that is left out, and a wrong one that is let in") {
    Puzzle puzzle{{}, {{1, 1}}, Goal::hold, {{{0, 0}}, {{0, 2}}, {{2, 0}}, {{2, 2}}}};
    CHECK_FALSE(fault_of(puzzle));
    GENERATE(true, false) ? puzzle.solution.pop_back() : puzzle.solution.push_back({{0, 1}});
    CHECK(fault_of(puzzle));
}

TEST_CASE("in gomoku a position is a puzzle only where every move is proved") {
    const Game empty(puzzle_settings({Variant::classic, 15, 5}));
    // O must block an open three, and nobody can prove that a block holds.
    const std::vector<Position> three{{7, 7}, {0, 0}, {7, 8}, {0, 14}, {7, 9}};
    CHECK_FALSE(proved_puzzle(empty.after(three).value()));

    // X has a four, and O has an open four.
    const std::vector<Position> race{{0, 0}, {7, 5}, {0, 1}, {7, 6}, {0, 2}, {7, 7}, {0, 3}, {7, 8}};
    const Puzzle puzzle = proved_puzzle(empty.after(race).value()).value();
    CHECK(puzzle.goal == Goal::win);
    CHECK(puzzle.solution == Solution{{{0, 4}}});
    CHECK_FALSE(fault_of(puzzle));
}

TEST_CASE("without the effort to prove every move, there is no puzzle") {
    SeededRandom random(1);
    CHECK_FALSE(proved_puzzle(random_position({Variant::ultimate, 9, 3}, 60, random).value(), 1000));
}

TEST_CASE(
    "vanishing has no puzzle once a position has come twice, since a repetition could then spoil a win") {
    const std::vector<Position> cycle{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}, {2, 2}};
    Game game = game_of(Variant::vanishing).after(cycle).value();
    int puzzles = 0;
    for (std::size_t made = cycle.size(); made < 22; ++made) {
        const bool is_puzzle = proved_puzzle(game).has_value();
        CHECK((made < 14 || !is_puzzle));
        puzzles += is_puzzle ? 1 : 0;
        game.play(cycle[made % cycle.size()]);
    }
    CHECK(puzzles > 0);
}

}  // namespace ttt
