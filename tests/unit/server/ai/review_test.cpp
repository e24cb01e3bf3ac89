#include "server/ai/review.hpp"

#include "server/ai/engine/threat_search.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/unhurried.hpp"

namespace ttt {
namespace {

std::vector<MoveReview> reviewed(const Board& board, const std::vector<Position>& moves) {
    const Game game = Game({.size = board.size(), .win = board.win_length()}).after(moves).value();
    Budget budget(is_solvable(game) ? INT64_MAX : 100'000);
    return review_game(game, budget);
}

}  // namespace

TEST_CASE("on 4x4 the review is exact") {
    const auto reviews = reviewed(Board(4, 3), {{1, 1}, {0, 0}, {3, 3}});
    CHECK(reviews[0] == MoveReview{false});
    CHECK(reviews[1] == MoveReview{false});  // it was lost already
    CHECK(reviews[2].blunder.has_value());
}

TEST_CASE("on a large board the review says what it has proved, and no more") {
    // X makes an open three, which O ignores to make one too. X then plays elsewhere, and O wins.
    const auto reviews = reviewed(
        Board(15, 5), {{7, 5}, {1, 5}, {7, 6}, {1, 6}, {7, 7}, {1, 7}, {14, 0}, {1, 8}, {1, 9}, {1, 4}});
    CHECK(reviews[0] == MoveReview{});
    CHECK(!reviews[5].blunder);
    CHECK(reviews[5].mistake.value().after == Prospect::loss);
    CHECK(!reviews[5].mistake->before);
    CHECK(reviews[6] == MoveReview{true, Mistake{Prospect::win, Prospect::loss, {{7, 4}}}});
    for (const int move : {7, 8, 9}) {
        CHECK(reviews[move] == MoveReview{false});
    }
}

TEST_CASE("every win and loss that the threat search claims is one, by the exact solver") {
    SeededRandom random(3);
    int claims = 0;
    for (int game = 0; game < 400; ++game) {
        Board board(4, 3 + (game % 2));
        for (Symbol mover = Symbol::x; !game_over(board, mover, false); mover = other(mover)) {
            Field field(board, mover);
            ThreatSearch threats(field);
            Budget budget(10'000);
            if (const auto win = threats.find_win(budget)) {
                ++claims;
                REQUIRE(exact_move_value(game_at(board, mover), Field::cell_of(win->move)) >=
                        std::max(board.free_count() - win->plies + 1, 1));
            }
            const Position cell = random_free_cell(board, random);
            if (threats.is_lost(budget)) {
                REQUIRE(exact_prospect(game_at(board, mover), cell) == Prospect::loss);
            }
            board.place(cell, mover);
        }
    }
    CHECK(claims > 1000);
}

}  // namespace ttt
