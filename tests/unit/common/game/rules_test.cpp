#include "common/game/rules.hpp"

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

// The fewest marks that the player would need to win, counted on the board's text. 99 if it can't be done.
int marks_needed(const Board& board, char mark) {
    const std::vector<std::string> rows = board.rows();
    int fewest = 99;
    for (const auto& [row, col] : Board(board.size()).free_cells()) {
        for (const auto& [down, across] : {Position{0, 1}, {1, 0}, {1, 1}, {-1, 1}}) {
            std::string line;
            for (int step = 0;
                 step < board.win_length() && board.contains({row + (step * down), col + (step * across)});
                 ++step) {
                line += rows[row + (step * down)][col + (step * across)];
            }
            const auto empty = static_cast<int>(std::ranges::count(line, '*'));
            if (empty + std::ranges::count(line, mark) == board.win_length()) {
                fewest = std::min(fewest, empty);
            }
        }
    }
    return fewest;
}

void compare_with_naive_count(const Board& board, Symbol mover) {
    const std::vector<WinningPlay> plays = check_winning_play(board);
    for (const Symbol player : {Symbol::x, Symbol::o}) {
        const int needed = marks_needed(board, name_of(player).front());
        const int moves_left =
            player == mover ? board.free_count() - (board.free_count() / 2) : board.free_count() / 2;
        REQUIRE(player_wins(board, player) == (needed == 0));
        REQUIRE(can_player_win(board, player, mover) == (needed <= moves_left));
        if (needed > 0) {
            const bool can_win_at_once = std::ranges::count(plays, player, &WinningPlay::player) > 0;
            REQUIRE(can_win_at_once == (needed == 1));
        }
    }
}

}  // namespace

TEST_CASE("the rules agree with a naive line counter in random games on every board") {
    SeededRandom random(1);
    for_each_board_shape([&](const Board& empty) {
        for (int game = 0; game < 200 / (empty.size() * empty.size()) + 1; ++game) {
            Board board = empty;
            for (Symbol mover = Symbol::x; !game_over(board, mover, false); mover = other(mover)) {
                board.place(random_free_cell(board, random), mover);
                compare_with_naive_count(board, other(mover));
            }
        }
    });
}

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
