#include "server/ai/computer.hpp"

#include <algorithm>
#include <map>
#include <thread>

#include "tests/support/boards.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/unhurried.hpp"

namespace ttt {
namespace {

using Cells = std::vector<Position>;

Cells cells_that_win(const Board& board, Symbol player) {
    Cells cells = board.free_cells();
    std::erase_if(cells, [&](Position cell) { return !player_wins(with_move(board, cell, player), player); });
    return cells;
}

// Plain minimax, on the solver's scale.
int minimax(const Board& before, Symbol mover, Position cell) {
    static std::map<std::tuple<std::vector<std::string>, int, Symbol>, int> known;
    const Board board = with_move(before, cell, mover);
    if (player_wins(board, mover)) {
        return board.free_count() + 1;
    }
    const auto [entry, is_new] = known.try_emplace({board.rows(), board.win_length(), mover}, 0);
    if (is_new && board.free_count() > 0) {
        entry->second = 99;
        for (const Position reply : board.free_cells()) {
            entry->second = std::min(entry->second, -minimax(board, other(mover), reply));
        }
    }
    return entry->second;
}

// Whether some line of the opponent's beats some choice of the level's.
bool can_lose(const Board& board, Symbol mover, Symbol computer, Level level) {
    if (game_over(board, mover, false)) {
        return check_winner(board) == other(computer);
    }
    const Cells moves =
        mover == computer ? candidate_moves(game_at(board, mover), level) : board.free_cells();
    return std::ranges::any_of(moves, [&](Position cell) {
        return can_lose(with_move(board, cell, mover), other(mover), computer, level);
    });
}

}  // namespace

TEST_CASE("easy takes a win, else the centre, else any cell") {
    for_each_open_position(GENERATE(Symbol::x, Symbol::o), [](const Board& board, Symbol mover) {
        Cells expected = cells_that_win(board, mover);
        if (expected.empty()) {
            expected = board.at({1, 1}) == Cell::empty ? Cells{{1, 1}} : board.free_cells();
        }
        REQUIRE(candidate_moves(game_at(board, mover), Level::easy) == expected);
    });
}

TEST_CASE("medium takes a win, else blocks one, else plays any cell") {
    for_each_open_position(GENERATE(Symbol::x, Symbol::o), [](const Board& board, Symbol mover) {
        Cells expected = cells_that_win(board, mover);
        expected = expected.empty() ? cells_that_win(board, other(mover)) : expected;
        REQUIRE(candidate_moves(game_at(board, mover), Level::medium) ==
                (expected.empty() ? board.free_cells() : expected));
    });
}

TEST_CASE("medium can be beaten, and hard can't, moving first or second") {
    const Symbol first = GENERATE(Symbol::x, Symbol::o);
    CHECK(can_lose(Board(), first, Symbol::o, Level::medium));
    CHECK_FALSE(can_lose(Board(), first, Symbol::o, Level::hard));
}

TEST_CASE("hard plays the fastest win, and of equal moves those with the most bad replies") {
    for_each_open_position(GENERATE(Symbol::x, Symbol::o), [](const Board& board, Symbol mover) {
        std::map<std::pair<int, int>, Cells> ranked;
        for (const Position cell : board.free_cells()) {
            const int value = minimax(board, mover, cell);
            REQUIRE(exact_move_value(game_at(board, mover), cell) == value);
            const Board after = with_move(board, cell, mover);
            const auto is_bad = [&](Position reply) {
                return std::clamp(minimax(after, other(mover), reply), -1, 1) < std::clamp(-value, -1, 1);
            };
            const auto bad_replies =
                player_wins(after, mover) ? 0 : std::ranges::count_if(after.free_cells(), is_bad);
            ranked[{value, static_cast<int>(bad_replies)}].push_back(cell);
        }
        REQUIRE(candidate_moves(game_at(board, mover), Level::hard) == ranked.rbegin()->second);
    });
}

TEST_CASE("on 4x4 the first player wins with three in a row, and four is a tie") {
    const auto prospect_on = [](const Board& board) {
        return exact_prospect(game_at(board, Symbol::x),
                              candidate_moves(game_at(board, Symbol::x), Level::hard).at(0));
    };
    CHECK(prospect_on(Board(4, 3)) == Prospect::win);
    CHECK(prospect_on(Board(4, 4)) == Prospect::tie);
}

TEST_CASE("the solver agrees with plain minimax on sampled 4x4 positions") {
    SeededRandom random(1);
    for (int sample = 0; sample < 60; ++sample) {
        Board board(4, 3 + (sample % 2));
        Symbol mover = Symbol::x;
        for (; board.free_count() > 8 + (sample % 3 == 0 ? 1 : 0) && !check_winner(board);
             mover = other(mover)) {
            board.place(random_free_cell(board, random), mover);
        }
        for (const Position cell : check_winner(board) ? Cells() : board.free_cells()) {
            REQUIRE(exact_move_value(game_at(board, mover), cell) == minimax(board, mover, cell));
        }
    }
}

TEST_CASE("on a large board, easy and medium play next to a mark") {
    const Board board = with_move(with_move(Board(15, 5), {7, 7}, Symbol::x), {0, 0}, Symbol::o);
    const Cells around{{0, 1}, {1, 0}, {1, 1}, {6, 6}, {6, 7}, {6, 8},
                       {7, 6}, {7, 8}, {8, 6}, {8, 7}, {8, 8}};
    const Level level = GENERATE(Level::easy, Level::medium);
    CHECK(candidate_moves(game_at(board, Symbol::x), level) == around);
    CHECK(candidate_moves(game_at(Board(15, 5), Symbol::x), level) == Cells{{7, 7}});
}

TEST_CASE("hard opens in every corner") {
    SeededRandom random(1);
    Budget budget(1);
    std::set<Position> openings;
    for (int game = 0; game < 50; ++game) {
        openings.insert(choose_move(Game({}, Symbol::o), Level::hard, random, budget));
    }
    CHECK(openings == std::set<Position>{{0, 0}, {0, 2}, {2, 0}, {2, 2}});
}

TEST_CASE("out of time on 4x4, hard still blocks and the review says nothing false, then or later") {
    const Game game =
        Game({.size = 4, .win = 4}).after(Cells{{0, 0}, {3, 0}, {0, 1}, {3, 2}, {0, 2}}).value();
    std::vector<std::int64_t> nodes;
    std::vector<MoveReview> hurried;
    std::vector<MoveReview> afterwards;
    Position move;
    std::thread([&] {  // whose table is empty
        SeededRandom random(1);
        Budget for_move(1);
        move = choose_move(game, Level::hard, random, for_move);
        Budget for_review(1);
        hurried = review_game(game, for_review);
        nodes = {for_move.nodes(), for_review.nodes()};
        Budget ample = unlimited_budget();
        afterwards = review_game(game, ample);
    })
        .join();
    CHECK(move == Position{0, 3});
    CHECK(std::ranges::max(nodes) < 1000);
    CHECK(!hurried.at(0).blunder);
    CHECK(afterwards == std::vector<MoveReview>(5, {.blunder = false, .score = 0.5}));
}

}  // namespace ttt
