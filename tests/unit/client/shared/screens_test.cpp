#include "client/shared/pages/layout.hpp"
#include "client/shared/pages/listings.hpp"
#include "client/shared/pages/match_pages.hpp"
#include "client/shared/pages/sentences.hpp"
#include "tests/support/catch.hpp"

namespace ttt::client {
namespace {

using Lines = std::vector<std::string>;

State after_one_move() {
    return {.settings = {.rounds = 3},
            .ply = 1,
            .board = {"**X", "***", "***"},
            .last = Position{0, 2},
            .turn = Symbol::o,
            .ms_left = 117'001,
            .players = {{{"Ada", Symbol::x, 0, true}, {"Bo", Symbol::o, 0, true}}}};
}

}  // namespace

TEST_CASE("the board is drawn with headings, names, score and turn") {
    CHECK(lay_out(match_screen(nullptr, after_one_move(), "Bo", {})) ==
          "Ada (X) against Bo (O)\n"
          "Round 1 of 3, score 0-0\n"
          "\n"
          "     1  2  3\n"
          "  1  *  *  X\n"
          "  2  *  *  *\n"
          "  3  *  *  *\n"
          "\n"
          "You are O.\n"
          "Ada played 1,3.\n"
          "Your turn, Bo (O). 1:58 left.\n");
    CHECK(contains(lay_out(match_screen(nullptr, after_one_move(), "Bo", {.origin = 0})),
                   "     0  1  2\n  0  *  *  X\n"));
}

TEST_CASE("a result names the winner, or says why it is a tie") {
    State state = after_one_move();
    state.result = {{std::nullopt, Reason::dead}};
    CHECK(result_lines(state) == Lines{"It's a tie: neither player can complete a line any more."});
    state.match_result = {Symbol::o, Reason::time};
    CHECK(result_lines(state) == Lines{"Ada ran out of time. Bo wins the match!"});
    state.round = 3;
    state.players[1].score = 2;
    state.result = {{Symbol::o, Reason::line}};
    state.match_result = {Symbol::o, Reason::score};
    CHECK(result_lines(state) == Lines{"Bo wins round 3.", "Bo wins the match, 2 to 0!"});
}

TEST_CASE("a running score counts each round once, also one that ended unseen") {
    const State before = after_one_move();
    State after = before;
    after.round = 3;
    after.players[1].score = 1;
    after.result = {{std::nullopt, Reason::abort}};
    RunningScore running_score;
    running_score.count_between(before, after);
    running_score.count_between(after, after);
    CHECK(running_score.games == 2);
    CHECK(running_score.ties == 1);
    CHECK(running_score.players.at("Ada") == Player{"Ada", after.players[0].symbol, 0, 1, 1});
    CHECK(running_score.players.at("Bo") == Player{"Bo", after.players[1].symbol, 1, 0, 1});
}

TEST_CASE("tables stay aligned with wide and combining characters") {
    const Stats stats{.players = {{"李小龙", Symbol::x, 10, 0, 1}, {"Zoe\u0308", std::nullopt, 0, 0, 0}}};
    CHECK(contains(lay_out(stats_page(stats)),
                   "Name    Symbol  Wins  Losses  Ties\n"
                   "李小龙  X         10       0     1\n"
                   "Zoe\u0308     -          0       0     0\n"));
}

TEST_CASE("a name in CSV stays text") {
    CHECK(as_csv(Stats{.players = {{"Ada", Symbol::o, 1, 2, 3}, {"=a,\"b\""}}}) ==
          "name,symbol,wins,losses,ties\nAda,O,1,2,3\n\"'=a,\"\"b\"\"\",,0,0,0\n");
}

}  // namespace ttt::client
