#include "client/shared/review/remarks.hpp"

#include <algorithm>

#include "client/shared/pages/layout.hpp"
#include "client/shared/review/reasons.hpp"
#include "client/shared/review/review_pages.hpp"
#include "common/random.hpp"
#include "tests/support/catch.hpp"

namespace ttt::client {
namespace {

constexpr Settings five_in_a_line{.size = 15, .win = 5};
constexpr Settings on_small_boards{.variant = Variant::ultimate, .size = 9, .early_tie = false};

Game position_after(const Settings& settings, const std::vector<Position>& moves) {
    return Game(settings).after(moves).value_or(Game());
}

std::string fault_of(const Settings& settings, const std::vector<Position>& moves, Position move) {
    return why_bad(position_after(settings, moves), move, {settings, {.is_full_screen = true}});
}

ReplayRound round_with(const std::vector<Position>& moves) {
    ReplayRound round;
    for (const Position cell : moves) {
        round.moves.push_back({cell, round.moves.size() % 2 == 0 ? Symbol::x : Symbol::o});
    }
    return round;
}

bool ends_in_a_win(const Game& game, Position move) {
    return game.with(move).outcome().value_or(Outcome()).winner == game.mover();
}

bool can_win_at_once(const Game& game) {
    return !game.outcome() &&
           std::ranges::any_of(game.legal_moves(), [&](Position move) { return ends_in_a_win(game, move); });
}

bool loses_whatever_it_does(const Game& game) {
    return std::ranges::all_of(game.legal_moves(),
                               [&](Position move) { return can_win_at_once(game.with(move)); });
}

// The cell with which a reason ends.
Position cell_named_in(const std::string& reason, int size) {
    const std::size_t start = reason.rfind(' ') + 1;
    const std::vector<int> numbers =
        *parse_coordinates(reason.substr(start, reason.size() - start - 1), size, 1);
    return {numbers.front(), numbers.back()};
}

// Returns true if the move is said to allow a fork.
bool check_reasons(const Game& game, Position move) {
    const std::string bad = why_bad(game, move, {game.settings()});
    const std::string good = why_good(game, move);
    const Game after = game.with(move);
    CAPTURE(game.board().rows(), move.row, move.col, bad, good);
    REQUIRE(bad.starts_with("It misses a win") == (can_win_at_once(game) && !ends_in_a_win(game, move)));
    REQUIRE((good == "It wins.") == ends_in_a_win(game, move));
    if (bad.find(" win at") != std::string::npos) {
        REQUIRE(ends_in_a_win(bad.starts_with("It misses") ? game : after,
                              cell_named_in(bad, game.settings().size)));
    }
    const bool is_fork = bad.starts_with("It allows a fork") || bad.starts_with("It leaves an open three");
    if (is_fork) {
        REQUIRE(loses_whatever_it_does(after.with(cell_named_in(bad, game.settings().size))));
    }
    if (bad.find("after the block") != std::string::npos) {
        const int size = game.settings().size;
        const Game threatened = after.with(cell_named_in(bad.substr(0, bad.find(", and") + 1), size));
        for (const Position answer : threatened.legal_moves()) {
            const Game next = threatened.with(answer);
            REQUIRE((can_win_at_once(next) || loses_whatever_it_does(next.with(cell_named_in(bad, size)))));
        }
    }
    return is_fork;
}

}  // namespace

TEST_CASE("a bad move is explained in the game's words") {
    CHECK(fault_of({}, {{0, 0}, {1, 0}, {0, 1}, {1, 1}}, {2, 2}) == "It misses a win at 1,3.");
    CHECK(fault_of({}, {{0, 0}, {1, 1}, {0, 1}}, {2, 2}) == "It lets X win at 1,3.");
    CHECK(fault_of({}, {{0, 0}, {1, 1}, {2, 2}}, {0, 2}) == "It allows a fork at 3,1.");
    CHECK(fault_of(five_in_a_line, {{7, 7}, {0, 0}, {7, 8}, {0, 2}, {7, 9}}, {14, 14}) ==
          "It leaves an open three, which wins at g8.");
    CHECK(fault_of({}, {{1, 1}}, {0, 1}) == "It allows a threat at 1,1, and after the block a fork at 2,1.");
    CHECK(fault_of(five_in_a_line, {{7, 7}, {0, 0}, {7, 8}, {0, 14}, {8, 9}, {14, 0}, {9, 9}}, {14, 14}) ==
          "It allows two open threes at j8.");
    CHECK(fault_of({.variant = Variant::misere}, {{0, 0}, {1, 0}, {0, 1}, {2, 2}}, {0, 2}) ==
          "It completes a line.");
    CHECK(fault_of(on_small_boards, {{0, 1}, {0, 3}, {0, 2}, {0, 6}}, {0, 0}) == "It gives a free move.");
}

TEST_CASE("a hint is explained in the game's words") {
    CHECK(why_good(Game(), {1, 1}) == "It is on 4 lines that are still open to X.");
    CHECK(why_good(position_after({}, {{0, 0}, {1, 1}, {0, 1}}), {0, 2}) == "It blocks a win.");
    CHECK(why_good(position_after({}, {{0, 0}, {0, 1}, {1, 1}, {2, 2}}), {2, 0}) == "It makes a fork.");
    CHECK(why_good(Game({.variant = Variant::misere}), {1, 1}).empty());
    const Game two_in_a_row = position_after(five_in_a_line, {{7, 7}, {0, 0}, {7, 8}, {0, 14}});
    CHECK(why_good(two_in_a_row, {7, 9}) == "It makes an open three.");
    CHECK(why_good(two_in_a_row.with({7, 9}), {7, 10}) == "It blocks an open three.");
    CHECK(why_good(position_after(on_small_boards, {{0, 1}, {0, 3}, {0, 2}, {0, 6}}), {0, 0}) ==
          "It takes the top left board.");
}

TEST_CASE("every win and fork that a reason names is one, by the rules' own play") {
    const Settings settings =
        GENERATE(Settings(), Settings{.size = 4}, Settings{.variant = Variant::exact, .size = 7, .win = 5},
                 Settings{.variant = Variant::vanishing, .early_tie = false}, on_small_boards);
    SeededRandom random(1);
    int forks = 0;
    for (int count = 0; count < 12; ++count) {
        for (Game game(settings); !game.outcome();) {
            const std::vector<Position> legal = game.legal_moves();
            const Position move = legal[random.next() % legal.size()];
            forks += check_reasons(game, move) ? 1 : 0;
            game.play(move);
        }
    }
    CHECK((forks > 0) == settings.traits().is_race_to_a_line());
}

TEST_CASE("a win in one that was passed over is noted, even in a game that stayed won") {
    const ReplayRound round = round_with({{0, 0}, {0, 1}, {1, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 2}});
    const std::vector<std::string> remarks = remarks_on(round, {});
    CHECK(remarks[4] == "move 5: X misses a win at row 3, column 3");
    CHECK(std::ranges::count(remarks, "") == 6);
}

TEST_CASE("a game turned at its proved mistake, and not at an estimate that fell further") {
    ReplayRound round = round_with({{1, 1}, {0, 1}, {0, 0}, {2, 2}});
    round.moves[1].review = {.score = 0.1, .turning = Turning{0.7, {{0, 0}}}};
    round.moves[3].review = {
        .mistake = Mistake{.after = Prospect::loss}, .score = 0, .turning = Turning{0.3, {{1, 0}}}};
    CHECK(turning_move(round, Symbol::o) == 3);
}

TEST_CASE("a slow slide gets notes along the way, and one's own come first") {
    SeededRandom random(1);
    Game game(on_small_boards);
    while (game.moves().size() < 24) {
        const std::vector<Position> legal = game.legal_moves();
        game.play(legal[random.next() % legal.size()]);
    }
    ReplayRound round = round_with(game.moves());
    for (std::size_t index = 0; index < round.moves.size(); ++index) {
        const double for_o = 0.5 - (0.016 * static_cast<double>(index));
        round.moves[index].review.score = index % 2 == 0 ? 1 - for_o : for_o;
    }
    round.moves[2].review.turning = Turning{0.8, {round.moves[3].cell}};
    const std::vector<std::string> summary = summary_of(round, {on_small_boards}, Symbol::o);
    REQUIRE(summary.size() == 3);
    CHECK(summary[0] == "move 12: O's chances have slid from about 48% at move 2 to about 32%");
    CHECK(summary[1].starts_with("move 22: O's"));
    CHECK(summary[2].starts_with("move 3: X at"));
}

TEST_CASE("a retry is called right only for another move in the same position") {
    const auto is_praised = [](const std::vector<Position>& moves) {
        Exploration exploration{.game = position_after({}, moves), .retried = {{1, 1}, {0, 2}}};
        exploration.analyses[1].prove(Prospect::tie);
        exploration.analyses[2].prove(Prospect::tie);
        return contains(lay_out(analysis_screen(exploration, {})), "Right!");
    };
    CHECK(is_praised({{1, 1}, {0, 0}}));
    CHECK_FALSE(is_praised({{1, 1}, {0, 2}}));
    CHECK_FALSE(is_praised({{0, 0}, {1, 1}}));
}

TEST_CASE("the analysis board numbers the best line, and says what a move changed") {
    Exploration exploration{position_after({}, {{1, 1}, {0, 1}})};
    exploration.analyses[1].prove(Prospect::tie);
    exploration.analyses[2] = {.best = {0, 0}, .line = {{0, 0}, {2, 2}, {1, 0}}};
    exploration.analyses[2].prove(Prospect::win);
    const std::string shown = lay_out(analysis_screen(exploration, {}));
    CHECK(shown.find("  1  1  O  *\n  2  3  X  *\n  3  *  *  2\n") != std::string::npos);
    CHECK(shown.find("O at 1,2: from a tie with best play to a forced loss.") != std::string::npos);
    exploration.analyses[1] = {.best = {0, 1}};
    CHECK(lay_out(analysis_screen(exploration, {})).find("O at 1,2, as the computer would play.") !=
          std::string::npos);
    exploration.hides_best = true;
    CHECK(lay_out(analysis_screen(exploration, {})).find("  1  *  O  *\n") != std::string::npos);
}

}  // namespace ttt::client
