#include "common/rules.hpp"

#include <algorithm>

#include "tests/support/boards.hpp"
#include "tests/support/catch.hpp"

namespace ttt {
namespace {

struct Tree {
    bool early_tie = false;
    std::set<std::vector<std::string>> positions;
    std::set<std::vector<std::string>> final_boards;
    int first_wins = 0;
    int second_wins = 0;
    int ties = 0;

    int games() const { return first_wins + second_wins + ties; }

    void walk(const Board& board, Symbol mover) {
        positions.insert(board.rows());
        if (!game_over(board, mover, early_tie)) {
            for (const Position cell : board.free_cells()) {
                walk(with_move(board, cell, mover), other(mover));
            }
            return;
        }
        final_boards.insert(board.rows());
        if (const auto winner = check_winner(board)) {
            ++(winner == Symbol::x ? first_wins : second_wins);
        } else {
            ++ties;
        }
    }
};

}  // namespace

TEST_CASE("the game tree, played out, has the known counts") {
    Tree tree;
    tree.walk(Board(), Symbol::x);
    CHECK(tree.positions.size() == 5'478);
    CHECK(tree.final_boards.size() == 958);
    CHECK(tree.games() == 255'168);
    CHECK(tree.first_wins == 131'184);
    CHECK(tree.second_wins == 77'904);
    CHECK(tree.ties == 46'080);
}

TEST_CASE("early ties shorten the tree, and take no win away") {
    Tree tree{.early_tie = true};
    tree.walk(Board(), Symbol::x);
    CHECK(tree.positions.size() == 5'462);
    CHECK(tree.games() == 249'984);
    CHECK(tree.ties == 40'896);
    CHECK(tree.first_wins == 131'184);
    CHECK(tree.second_wins == 77'904);
}

TEST_CASE("a win on the last free cell is a win") {
    const Board board = board_of({"XOX", "OXO", "OXX"});
    CHECK(check_winner(board) == Symbol::x);
    CHECK(winning_line(board, Symbol::x) == std::vector<Position>{{0, 0}, {1, 1}, {2, 2}});
}

TEST_CASE("an open line is no use without the moves to fill it") {
    const Board board = board_of({"XOX", "XOO", "*X*"});
    CHECK_FALSE(can_player_win(board, Symbol::o, Symbol::o));
    CHECK(can_player_win(board, Symbol::x, Symbol::o));
    CHECK_FALSE(can_player_win(board_of({"XOX", "XOO", "OX*"}), Symbol::x, Symbol::x));
    CHECK_FALSE(can_player_win(board_of({"XOX", "OOX", "*X*"}), Symbol::o, Symbol::o));
}

TEST_CASE("winning plays are exactly the moves that win, in every position") {
    for_each_open_position(Symbol::x, [](const Board& board, Symbol) {
        std::vector<WinningPlay> expected;
        for (const Symbol player : {Symbol::x, Symbol::o}) {
            for (const Position cell : board.free_cells()) {
                if (player_wins(with_move(board, cell, player), player)) {
                    expected.push_back({player, cell});
                }
            }
        }
        REQUIRE(check_winning_play(board) == expected);
    });
}

}  // namespace ttt
