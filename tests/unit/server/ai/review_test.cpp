#include "server/ai/computer.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/unhurried.hpp"

namespace ttt {
namespace {

constexpr Settings five_in_a_row{.size = 15, .win = 5};

std::vector<MoveReview> reviewed(const Game& game) {
    Budget budget(is_solvable(game) ? INT64_MAX : 100'000);
    return review_game(game, budget);
}

std::vector<MoveReview> reviewed(const Settings& settings, const std::vector<Position>& moves) {
    return reviewed(Game(settings).after(moves).value());
}

}  // namespace

TEST_CASE("on 4x4 the review is exact") {
    const auto reviews = reviewed({.size = 4, .win = 3}, {{1, 1}, {0, 0}, {3, 3}});
    CHECK(reviews[0] == MoveReview{.blunder = false, .score = 1});
    CHECK(reviews[1] == MoveReview{.blunder = false, .score = 0});  // it was lost already
    CHECK(reviews[2].blunder.has_value());
}

TEST_CASE("on a large board the review calls a blunder only what it has proved") {
    // X makes an open three, which O ignores to make one too. X then plays elsewhere, and O wins.
    const auto reviews = reviewed(
        five_in_a_row, {{7, 5}, {1, 5}, {7, 6}, {1, 6}, {7, 7}, {1, 7}, {14, 0}, {1, 8}, {1, 9}, {1, 4}});
    CHECK(!reviews[0].blunder);
    CHECK(reviews[5].mistake.value().after == Prospect::loss);
    CHECK(reviews[6].blunder == true);
    CHECK(reviews[6].mistake.value().before == Prospect::win);
    CHECK(reviews[6].turning.value().proved_after == Prospect::loss);
    for (const int move : {7, 8, 9}) {
        CHECK(reviews[move] == MoveReview{.blunder = false, .score = move % 2});
    }
}

TEST_CASE("ignoring a split three gets a note, even in a game that was lost already") {
    const auto reviews = reviewed(
        five_in_a_row, {{7, 7}, {6, 6}, {8, 9}, {6, 7}, {0, 0}, {6, 9}, {0, 14}, {6, 8}, {14, 0}, {6, 5}});
    const Mistake& mistake = reviews[6].mistake.value();
    CHECK(mistake.after == Prospect::loss);
    CHECK(mistake.better.at(0).row == 6);
}

TEST_CASE("a review says where the loser went wrong, and doesn't blame a winner's quiet move") {
    SeededRandom random(1);
    for (int sample = 0; sample < 6; ++sample) {
        Game game(five_in_a_row, sample % 2 == 0 ? Symbol::x : Symbol::o);
        while (!game.outcome()) {
            Budget budget(20'000);
            game.play(
                choose_move(game, Skill::of_strength(game.mover() == Symbol::x ? 8 : 4), random, budget));
        }
        REQUIRE(game.outcome()->winner == Symbol::x);
        int losers_turnings = 0;
        for (int index = 0; const MoveReview& review : reviewed(game)) {
            const bool is_winners = index++ % 2 == sample % 2;
            CHECK(review.score.has_value());
            CHECK(!(is_winners && (review.mistake || (review.turning && review.turning->proved_before))));
            losers_turnings += !is_winners && review.turning ? 1 : 0;
        }
        CHECK(std::clamp(losers_turnings, 1, 3) == losers_turnings);
    }
}

}  // namespace ttt
