#include "common/game/game.hpp"

#include "tests/support/boards.hpp"
#include "tests/support/catch.hpp"

namespace ttt {

using Cells = std::vector<Position>;

TEST_CASE("a game says why a move is illegal") {
    Game game({}, Symbol::o);
    game.play({1, 1});
    CHECK(game.board().at({1, 1}) == Cell::o);
    CHECK(game.mover() == Symbol::x);
    CHECK(game.validate({1, 1}) == IllegalMove::occupied);
    CHECK(game.validate({3, 0}) == IllegalMove::off_the_board);
    CHECK(game.legal_moves().size() == 8);
    game.cut_short({Symbol::o, Reason::resign});
    CHECK(game.validate({0, 0}) == IllegalMove::game_over);
    CHECK(game.legal_moves().empty());
    CHECK_FALSE(game.line());
    CHECK(game.restarted().mover() == Symbol::o);
    CHECK(game.restarted().legal_moves().size() == 9);
}

TEST_CASE("a list of moves gives a game only if every one is legal") {
    const Game won = Game().after(Cells{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 2}}).value();
    CHECK(won.outcome() == Outcome{Symbol::x, Reason::line});
    CHECK(won.line() == Cells{{0, 0}, {0, 1}, {0, 2}});
    CHECK_FALSE(won.after(Cells{{2, 2}}));
    CHECK_FALSE(Game().after(Cells{{0, 0}, {0, 0}}));
    CHECK_FALSE(Game().after(Cells{{0, -1}}));
}

TEST_CASE("a game ends just when a search of the whole board says so, on every board") {
    const bool early_tie = GENERATE(true, false);
    SeededRandom random(1);
    for_each_board_shape([&](const Board& empty) {
        for (int trial = 0; trial < 5; ++trial) {
            Game game({.size = empty.size(), .win = empty.win_length(), .early_tie = early_tie});
            while (!game.outcome()) {
                game.play(random_free_cell(game.board(), random));
                REQUIRE(game.outcome().has_value() == game_over(game.board(), game.mover(), early_tie));
            }
            REQUIRE(game.outcome()->winner == check_winner(game.board()));
        }
    });
}

}  // namespace ttt
