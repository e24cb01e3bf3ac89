#include "common/game/game.hpp"
#include "common/game/variants/ultimate.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/catch.hpp"

namespace ttt {
namespace {

using Cells = std::vector<Position>;

std::int64_t sequences_from(const Game& game, int depth) {
    const Cells moves = game.legal_moves();
    std::int64_t count = depth == 1 ? std::ssize(moves) : 0;
    for (std::size_t index = 0; depth > 1 && index < moves.size(); ++index) {
        count += sequences_from(game.with(moves[index]), depth - 1);
    }
    return count;
}

std::string validate_board(Variant variant, std::optional<int> size, std::optional<int> win) {
    return validate(category_for(variant, size, win)).value_or(Error()).message;
}

}  // namespace

TEST_CASE("a variant has its own board, and any other is refused with what is allowed") {
    CHECK(category_for(Variant::ultimate, {}, {}) == Category{Variant::ultimate, 9, 3});
    CHECK(category_for(Variant::misere, 4, {}) == Category{Variant::misere, 4, 4});
    CHECK(category_for(Variant::exact, {}, {}) == Category{Variant::exact, 15, 5});
    CHECK(validate_board(Variant::misere, 4, 3).empty());
    CHECK(validate_board(Variant::exact, 7, {}).empty());
    CHECK(contains(validate_board(Variant::ultimate, 3, {}), "size 9"));
    CHECK(contains(validate_board(Variant::ultimate, {}, 5), "3 in a row"));
    CHECK(contains(validate_board(Variant::misere, 5, {}), "size 4"));
    CHECK(contains(validate_board(Variant::misere, {}, 4), "size 4"));
    CHECK(contains(validate_board(Variant::vanishing, 4, {}), "size 3"));
    CHECK(contains(validate_board(Variant::exact, 6, {}), "7 to 20"));
    CHECK(contains(validate_board(Variant::exact, {}, 4), "5 in a row"));
}

TEST_CASE("each variant's rule is told in two lines that fit a terminal") {
    const Variant variant = GENERATE(Variant::ultimate, Variant::misere, Variant::vanishing, Variant::exact);
    const auto lines = rules_of(variant).explanation(3);
    REQUIRE(lines.size() == 2);
    CHECK(std::max(lines[0].size(), lines[1].size()) <= 78);
    CHECK(rules_of(variant).goal(3).size() <= 27);
}

TEST_CASE("Ultimate and vanishing have the known numbers of move sequences") {
    CHECK(sequences_from(game_of(Variant::ultimate), 4) == 55'080);
    CHECK(sequences_from(game_of(Variant::vanishing), 7) == 148'176);
    CHECK(sequences_from(game_of(Variant::vanishing), 8) == 396'576);
    CHECK(sequences_from(game_of(Variant::vanishing), 9) == 1'059'984);
}

TEST_CASE("in Ultimate a move names the next board, and one that is won frees the choice") {
    Game game = game_of(Variant::ultimate).after(Cells{{0, 1}, {0, 3}, {0, 2}, {0, 6}}).value();
    CHECK(game.validate({0, 3}) == IllegalMove::occupied);
    CHECK(game.validate({4, 4}) == IllegalMove::wrong_board);
    game.play({0, 0});
    CHECK(ultimate::small_boards(game.board()) == std::vector<std::string>{"X**", "***", "***"});
    CHECK(game.validate({1, 1}) == IllegalMove::wrong_board);
    CHECK(game.legal_moves().size() == 70);
}

TEST_CASE("Ultimate ends with three boards in a line, or when none is open") {
    SeededRandom random(1);
    std::set<Reason> reasons;
    for (int trial = 0; trial < 100; ++trial) {
        Game game = game_of(Variant::ultimate);
        while (!game.outcome()) {
            game.play(random_move(game, random));
        }
        const std::vector<std::string> boards = ultimate::small_boards(game.board());
        REQUIRE(game.outcome()->winner == check_winner(Board::from_rows(boards, 3)));
        REQUIRE((game.outcome()->winner || !contains(boards[0] + boards[1] + boards[2], "*")));
        for (const Position cell : game.line().value_or(Cells())) {
            REQUIRE(ultimate::place_of(cell) == Position{1, 1});
            REQUIRE(boards[cell.row / 3][cell.col / 3] == name_of(other(game.mover())).front());
        }
        reasons.insert(game.outcome()->reason);
    }
    CHECK(reasons == std::set{Reason::line, Reason::full});
}

TEST_CASE("majority is Ultimate, but with no line whoever has won more small boards wins") {
    SeededRandom random(1);
    std::set<std::optional<Symbol>> winners_without_a_line;
    for (int trial = 0; trial < 100; ++trial) {
        Game game = game_of(Variant::majority);
        while (!game.outcome()) {
            game.play(random_move(game, random));
        }
        const Outcome in_ultimate = game_of(Variant::ultimate).after(game.moves()).value().outcome().value();
        REQUIRE(game.outcome()->reason == in_ultimate.reason);
        if (in_ultimate.winner) {
            REQUIRE(game.outcome() == in_ultimate);
            continue;
        }
        const std::vector<std::string> rows = ultimate::small_boards(game.board());
        const std::string boards = rows[0] + rows[1] + rows[2];
        const auto lead = std::ranges::count(boards, 'X') - std::ranges::count(boards, 'O');
        REQUIRE((game.outcome()->winner == Symbol::x) == (lead > 0));
        REQUIRE((game.outcome()->winner == Symbol::o) == (lead < 0));
        REQUIRE_FALSE(game.line());
        winners_without_a_line.insert(game.outcome()->winner);
    }
    CHECK(winners_without_a_line.size() == 3);
}

TEST_CASE("in misere a line loses, and is shown") {
    const Game game = game_of(Variant::misere).after(Cells{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 2}}).value();
    CHECK(game.outcome() == Outcome{Symbol::o, Reason::line});
    CHECK(game.line() == Cells{{0, 0}, {0, 1}, {0, 2}});
}

TEST_CASE("in vanishing the oldest mark blocks its cell, but makes no line") {
    Game game = game_of(Variant::vanishing).after(Cells{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {2, 2}}).value();
    CHECK_FALSE(game.fading());
    game.play({2, 1});
    CHECK(game.fading() == Position{0, 0});
    CHECK(game.validate({0, 0}) == IllegalMove::occupied);
    game.play({0, 2});
    CHECK(game.board().rows() == std::vector<std::string>{"*XX", "OO*", "*OX"});
    CHECK_FALSE(game.outcome());
}

TEST_CASE("vanishing is tied when a position stands for the third time") {
    const Cells loop{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}, {2, 2}};
    Game game = game_of(Variant::vanishing);
    while (!game.outcome()) {
        game.play(loop[game.moves().size() % loop.size()]);
    }
    CHECK(game.moves().size() == 6 + (2 * loop.size()));
    CHECK(game.outcome() == Outcome{std::nullopt, Reason::dead});
    CHECK_FALSE(game.fading());
}

TEST_CASE("vanishing is tied after 100 moves") {
    SeededRandom random(1);
    const auto lengthen = [&](const auto& self, const Game& game) -> Game {
        Cells moves = game.legal_moves();
        random.shuffle(moves);
        for (const Position cell : moves) {
            if (Game longer = self(self, game.with(cell)); longer.moves().size() >= 100) {
                return longer;
            }
        }
        return game;
    };
    const Game game = lengthen(lengthen, game_of(Variant::vanishing));
    CHECK(game.moves().size() == 100);
    CHECK(game.outcome());
}

TEST_CASE("in exact five six don't win, but a five across them does") {
    const Board board =
        board_of({"XXX*XX*", "***X***", "***X***", "***X***", "O*O*O*O", "*******", "OO*OO**"}, 5);
    CHECK_FALSE(game_at(board, Symbol::x, Variant::exact).with({0, 3}).outcome());
    const Board crossed = with_move(with_move(board, {4, 3}, Symbol::x), {5, 0}, Symbol::o);
    const Game won = game_at(crossed, Symbol::x, Variant::exact).with({0, 3});
    CHECK(won.outcome() == Outcome{Symbol::x, Reason::line});
    CHECK(won.line() == Cells{{0, 3}, {1, 3}, {2, 3}, {3, 3}, {4, 3}});
}

}  // namespace ttt
