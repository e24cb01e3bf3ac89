#include <map>
#include <set>

#include "client/bots/arena/openings.hpp"
#include "client/bots/languages.hpp"
#include "client/bots/results/movement.hpp"
#include "client/bots/runner.hpp"
#include "server/ai/computer.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/made_up_duel.hpp"

namespace ttt::client {
namespace {

using Verdict = SequentialTest::Verdict;

std::map<Verdict, int> verdicts_of(const MadeUpDuel& duel, int runs, int most_games) {
    SeededRandom random(1);
    std::map<Verdict, int> verdicts;
    for (int run = 0; run < runs; ++run) {
        ++verdicts[duel.play(most_games, random).verdict()];
    }
    return verdicts;
}

}  // namespace

TEST_CASE("of two equal bots, one is called stronger less than one time in twenty") {
    auto verdicts = verdicts_of({0, GENERATE(0.0, 0.5), 0.5}, 200, 400);
    CHECK(verdicts[Verdict::first_is_stronger] + verdicts[Verdict::second_is_stronger] < 10);
}

TEST_CASE("a stronger bot is found, whichever of the two it is") {
    CHECK(verdicts_of({140, 0.3, 0.3}, 100, 1000)[Verdict::first_is_stronger] == 100);
    CHECK(verdicts_of({-140, 0.3, 0.3}, 100, 1000)[Verdict::second_is_stronger] == 100);
}

TEST_CASE("bots that always tie are soon called equal") {
    CHECK(verdicts_of({0, 1, 0}, 1, 400)[Verdict::equal] == 1);
}

TEST_CASE("the estimate and the games still needed follow from the pairs") {
    SequentialTest test;
    const auto add_pairs = [&] {
        for (const int half_points : {4, 4, 3, 2, 2, 2, 1, 0}) {
            test.add_pair(half_points);
        }
    };
    add_pairs();
    const int needed = test.games() + test.games_to_a_verdict();
    while (test.verdict() == Verdict::open) {
        add_pairs();
    }
    CHECK(test.verdict() == Verdict::first_is_stronger);
    CHECK(std::abs(test.games() - needed) < needed / 10);
    CHECK(std::lround(test.estimate().elo) == 44);  // a score of 9/16
    CHECK(test.estimate().margin < 44);
}

TEST_CASE("a ladder remembers the ranking of a day ago, and few others") {
    constexpr std::int64_t hour = 3600;
    RankingHistory history;
    for (int step = 0; step <= 6 * 24 * 7; ++step) {
        history.add({step * hour / 6, {{"Ada", 1, step}}});
        const std::int64_t age = (step * hour / 6) - history.yesterdays(step * hour / 6).at;
        REQUIRE(age >= std::min(24 * hour, step * hour / 6));
        REQUIRE(age <= 25 * hour);
        REQUIRE(history.all.size() <= 27);
    }
    CHECK(history.yesterdays(hour * 24 * 9).rows == history.all.back().rows);
}

TEST_CASE("what moved names each bot that has another place") {
    const Ranking before{0, {{"Ada", 1, 1600}, {"Bo", 2, 1500}, {"Cy", 3, 1450}, {"Di", 4, 1400}}};
    const Ranking now{1, {{"Bo", 1, 1640}, {"Ada", 2, 1550}, {"Cy", 3, 1440}, {"Eve", 4, 1300}}};
    CHECK(movement_lines(before, now) ==
          std::vector<std::string>{"Eve comes in at 4.", "Di has left, from 4.",
                                   "Bo is up from 2 to 1 (+140 Elo).", "Ada is down from 1 to 2 (-50 Elo)."});
    CHECK(change_text(before, now.rows[0]) == "up 1, +140 Elo");
    CHECK(change_text(before, now.rows[2]) == "-10 Elo");
    CHECK(change_text(before, now.rows[3]) == "new");
    CHECK(change_text(now, now.rows[0]).empty());
}

TEST_CASE("random openings are legal and even on every board, and follow from the seed") {
    const Settings settings =
        GENERATE(Settings{}, Settings{.size = 4, .win = 4}, Settings{.size = 15, .win = 5},
                 game_of(Variant::misere).settings(), game_of(Variant::vanishing).settings(),
                 game_of(Variant::majority).settings());
    CAPTURE(name_of(settings.variant), settings.size);
    const Openings openings = random_openings(settings, 4, 1, [] {});
    CHECK_FALSE(validate(openings, settings));
    CHECK(std::set(openings.begin(), openings.end()).size() == 4);
    for (const Opening& opening : openings) {
        Budget budget(30'000);
        CHECK(std::abs(analyse(Game(settings).after(opening).value(), budget).score - 0.5) < 0.09);
    }
    CHECK(random_openings(settings, 1, 1, [] {}).front() == openings.front());
    CHECK(random_openings(settings, 2, 2, [] {}) != Openings(openings.begin(), openings.begin() + 2));
}

TEST_CASE("a board with no even opening still gets some") {
    const Settings first_player_wins{.size = 4, .win = 3};
    const Openings openings = random_openings(first_player_wins, 3, 1, [] {});
    CHECK(std::set(openings.begin(), openings.end()).size() == 3);
    CHECK_FALSE(validate(openings, first_player_wins));
}

TEST_CASE("CodinGame's turn has the last move and the legal ones, and its answer may have a message") {
    const Game game = game_of(Variant::majority);
    CHECK(codingame::turn_lines(state_of(game, "m")).starts_with("-1 -1\n81\n0 0\n0 1\n"));
    CHECK(codingame::turn_lines(state_of(game.with({3, 4}), "m")) ==
          "3 4\n9\n0 3\n0 4\n0 5\n1 3\n1 4\n1 5\n2 3\n2 4\n2 5\n");
    CHECK(codingame::parse_answer("4 5") == Position{4, 5});
    CHECK(codingame::parse_answer("4 5 0.53 eval, 12000 sims\r") == Position{4, 5});
    CHECK_FALSE(codingame::parse_answer("depth 4 5"));
    CHECK_FALSE(codingame::parse_answer("4"));
}

}  // namespace ttt::client
