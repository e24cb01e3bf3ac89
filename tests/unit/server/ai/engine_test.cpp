#include "server/ai/engine/engine.hpp"

#include <algorithm>

#include "tests/support/boards.hpp"
#include "tests/support/catch.hpp"

namespace ttt {
namespace {

constexpr int node_budget = 20'000;

// X is to move. The diagram is the middle of the board.
struct Problem {
    int size;
    int win;
    int plies;
    std::vector<std::string> diagram;

    Board board() const {
        const auto margin = (size - diagram.size()) / 2;
        std::vector<std::string> rows = Board(size).rows();
        for (std::size_t row = 0; row < diagram.size(); ++row) {
            rows[margin + row].replace(margin, diagram.size(), diagram[row]);
        }
        return board_of(rows, win);
    }
};

// X wins in that many plies.
std::vector<Problem> wins() {
    return {
        {15,
         5,
         1,
         {"******O**", "***OOX*O*", "****X****", "**OXXX***", "**X*XOX**", "***XXO*O*", "**O*O****",
          "*********", "*********"}},
        {15,
         5,
         3,
         {"*********", "***OOX*O*", "****X****", "**OXXX***", "****XOX**", "***XXO*O*", "**O*O****",
          "*********", "*********"}},
        {15,
         5,
         5,
         {"*********", "*******X*", "****XOO**", "*****X***", "**XXXOX**", "***X*O*O*", "XOOOOX***",
          "*****O***", "*********"}},
        {15,
         5,
         5,
         {"*********", "***OOX*O*", "****X****", "****XX***", "****XOX**", "***XXO*O*", "**O*O****",
          "*********", "*********"}},
        {15,
         5,
         7,
         {"*********", "*******X*", "****XOO**", "*****X***", "**X*X*X**", "***X*O*O*", "XOOOOX***",
          "*****O***", "*********"}},
        {15,
         5,
         7,
         {"*********", "****XO***", "****O****", "****XX***", "***OXO***", "****XOX**", "****O****",
          "*********", "*********"}},
        {15,
         5,
         9,
         {"*****O***", "*********", "*OXXX****", "**XOO****", "OXXXXO***", "O*O******", "*********",
          "*********", "*********"}},
        {15,
         5,
         9,
         {"****O****", "****X****", "***XX****", "**XOX****", "*OO*X****", "**O*O****", "*********",
          "*********", "*********"}},
        {6, 4, 1, {"******", "******", "**XO*O", "***XO*", "**OXXX", "*****O"}},
        {6, 4, 3, {"******", "******", "***O*O", "***XO*", "**OXXX", "******"}},
        {6, 4, 5, {"******", "******", "***O*O", "***XO*", "***X*X", "******"}},
        {6, 4, 5, {"******", "******", "******", "*OXX**", "***O**", "******"}},
        {6, 4, 7, {"******", "******", "***O**", "**XXO*", "**OX**", "***XO*"}},
        {6, 4, 7, {"******", "******", "******", "***XO*", "******", "******"}},
        {6, 4, 9, {"******", "**X***", "**OOX*", "**XXO*", "**O**X", "****O*"}},
        {6, 4, 9, {"******", "******", "**O***", "***X**", "******", "******"}},
    };
}

// After any move of X's but one, O wins within that many plies.
std::vector<Problem> only_moves() {
    return {
        {15,
         5,
         1,
         {"*********", "*****X***", "****O****", "***OXO***", "**O*X*X**", "*O***X***", "*********",
          "*********", "*********"}},
        {15,
         5,
         5,
         {"**X******", "*OOO*****", "**X*OOOX*", "****XOX**", "****X*O**", "*****XOX*", "******O**",
          "*****XX**", "*********"}},
        {15,
         5,
         7,
         {"*********", "*********", "*********", "**O*OO***", "*XOXXXO**", "X********", "*********",
          "*********", "*********"}},
        {6, 4, 1, {"******", "****O*", "*XXOO*", "*OOXX*", "*XX*O*", "******"}},
        {6, 4, 5, {"******", "**X***", "**OO**", "***XO*", "*****X", "******"}},
        {6, 4, 7, {"******", "******", "**O**O", "**XXO*", "**OOXX", "**XOX*"}},
    };
}

Position move_for(const Board& board, Symbol mover) {
    SeededRandom random(1);
    Budget budget(node_budget);
    const Position cell = engine_move(Field(board, mover), random, budget);
    REQUIRE(budget.nodes() < node_budget + 2'000);
    return cell;
}

// Plays the engine against every possible reply, with the game's own rules as the judge.
bool engine_wins_within(const Board& board, Symbol attacker, int plies) {
    const std::vector<WinningPlay> plays = check_winning_play(board);
    if (std::ranges::count(plays, attacker, &WinningPlay::player) > 0) {
        return true;
    }
    if (plies < 3) {
        return false;
    }
    const Board after = with_move(board, move_for(board, attacker), attacker);
    const std::vector<WinningPlay> threats = check_winning_play(after);
    if (std::ranges::count(threats, other(attacker), &WinningPlay::player) > 0) {
        return false;
    }
    const std::vector<Position> replies =
        threats.empty() ? after.free_cells() : std::vector{threats.front().cell};
    return std::ranges::all_of(replies, [&](Position reply) {
        return engine_wins_within(with_move(after, reply, other(attacker)), attacker, plies - 2);
    });
}

}  // namespace

TEST_CASE("the engine wins each problem in time against every defence") {
    for (const Problem& problem : wins()) {
        CAPTURE(problem.size, problem.plies);
        const Board board = problem.board();
        CHECK(engine_wins_within(board, Symbol::x, problem.plies));
        if (problem.plies == 1) {
            CHECK(player_wins(with_move(board, move_for(board, Symbol::x), Symbol::x), Symbol::x));
        }
    }
}

TEST_CASE("the engine finds the only defence") {
    for (const Problem& problem : only_moves()) {
        CAPTURE(problem.size, problem.plies);
        const Board board = problem.board();
        std::vector<Position> defences = board.free_cells();
        std::erase_if(defences, [&](Position cell) {
            return engine_wins_within(with_move(board, cell, Symbol::x), Symbol::o, problem.plies);
        });
        CHECK(defences == std::vector{move_for(board, Symbol::x)});
    }
}

TEST_CASE("moving first on 6x6 with four, the engine wins against every defence") {
    CHECK(engine_wins_within(Board(6, 4), Symbol::x, 21));
}

TEST_CASE("with no time at all, the engine still answers an open three") {
    const Board board = Problem{15, 5, 0, {"X****", "*****", "*OOO*", "*****", "X***X"}}.board();
    const std::atomic<Instant> long_past{};
    Budget budget(long_past);
    SeededRandom random(1);
    const Position cell = engine_move(Field(board, Symbol::x), random, budget);
    CHECK(cell.row == 7);
    CHECK(std::abs(cell.col - 7) == 2);
}

TEST_CASE("the engine plays legal moves to the end on every board") {
    SeededRandom random(1);
    for (int size = 5; size <= Board::max_size; ++size) {
        Board board(size, 3 + (size % 3));
        for (Symbol mover = Symbol::x; !game_over(board, mover, false); mover = other(mover)) {
            Budget budget(300);
            const Position cell = engine_move(Field(board, mover), random, budget);
            REQUIRE(board.contains(cell));
            REQUIRE(board.at(cell) == Cell::empty);
            board.place(cell, mover);
        }
    }
}

TEST_CASE("a field agrees with the rules about winning cells, as moves are played and undone") {
    SeededRandom random(2);
    for_each_board_shape([&](Board board) {
        Field field(board, Symbol::x);
        for (Symbol mover = Symbol::x; !game_over(board, mover, false); mover = other(mover)) {
            field.play(square_of(random_free_cell(board, random)));
            field.undo();
            std::vector<WinningPlay> plays;
            for (const Symbol player : {Symbol::x, Symbol::o}) {
                field.squares_with(player, Threat::win).for_each([&](Square square) {
                    plays.push_back({player, cell_of(square)});
                });
            }
            REQUIRE(plays == check_winning_play(board));
            const Position cell = random_free_cell(board, random);
            board.place(cell, mover);
            field.play(square_of(cell));
        }
        const Field fresh(board, field.mover());
        CHECK(field.hash() == fresh.hash());
        CHECK(field.log_odds() == fresh.log_odds());
    });
}

}  // namespace ttt
