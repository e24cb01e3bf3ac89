#include <thread>

#include "server/ai/computer.hpp"
#include "server/ai/engine/field.hpp"
#include "server/ai/ultimate/bit_board.hpp"
#include "server/ai/ultimate/neural_net.hpp"
#include "server/ai/ultimate/search.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/unhurried.hpp"

namespace ttt {
namespace {

using Cells = std::vector<Position>;

// For the mover, by the rules alone: 1, 0 or -1. A game that goes on past that many plies is a tie.
int minimax(const Game& game, int plies = 99) {
    if (game.outcome() || plies == 0) {
        const auto winner = game.outcome().value_or(Outcome()).winner;
        return (winner == game.mover() ? 1 : 0) - (winner == other(game.mover()) ? 1 : 0);
    }
    int best = -1;
    for (const Position cell : game.legal_moves()) {
        best = best == 1 ? best : std::max(best, -minimax(game.with(cell), plies - 1));
    }
    return best;
}

Prospect prospect_of(int value) {
    return static_cast<Prospect>(value + 1);
}

// An unfinished game of random moves, taken back by that many from its end.
Game near_the_end(const Game& start, Random& random, std::size_t plies) {
    Game game = start;
    while (!game.outcome()) {
        game.play(random_move(game, random));
    }
    return start.after(std::span(game.moves()).first(game.moves().size() - plies)).value();
}

// X's points in a hundred, with the first move alternating.
int score_of(Variant variant, int games, auto x_move, auto o_move) {
    int half_points = 0;
    for (int number = 0; number < games; ++number) {
        Game game(game_of(variant).settings(), number % 2 == 0 ? Symbol::x : Symbol::o);
        while (!game.outcome()) {
            game.play(game.mover() == Symbol::x ? x_move(game) : o_move(game));
        }
        half_points +=
            (game.outcome()->winner == Symbol::x ? 1 : 0) + (game.outcome()->winner != Symbol::o ? 1 : 0);
    }
    return 50 * half_points / games;
}

}  // namespace

TEST_CASE("misere on 3x3 is a tie, and only the centre holds it") {
    const Game game = game_of(Variant::misere);
    for (const Position cell : game.legal_moves()) {
        CHECK(exact_prospect(game, cell) == (cell == Position{1, 1} ? Prospect::tie : Prospect::loss));
    }
}

TEST_CASE("the solver agrees with plain minimax on misere") {
    SeededRandom random(1);
    for (int sample = 0; sample < 90; ++sample) {
        const int size = sample % 3 == 0 ? 3 : 4;
        const Game start({.variant = Variant::misere, .size = size, .win = sample % 3 == 2 ? 4 : 3});
        const Game game = near_the_end(start, random, 4);
        for (const Position cell : game.board().free_count() <= 8 ? game.legal_moves() : Cells()) {
            REQUIRE(exact_prospect(game, cell) == prospect_of(-minimax(game.with(cell))));
        }
    }
}

TEST_CASE("in vanishing the first player wins in 13 plies from an edge, and other first moves tie") {
    const Game start = game_of(Variant::vanishing);
    for (const Position cell : start.legal_moves()) {
        CHECK(exact_prospect(start, cell) ==
              ((cell.row + cell.col) % 2 == 1 ? Prospect::win : Prospect::tie));
    }
    Game game = start;
    while (!game.outcome()) {
        game.play(candidate_moves(game, Level::hard).at(0));
    }
    CHECK(game.moves().size() == 13);
    CHECK(game.outcome()->winner == Symbol::x);
}

TEST_CASE("reviews of misere and vanishing are exact") {
    Budget budget = unlimited_budget();
    CHECK(review_game(game_of(Variant::misere).with({0, 0}), budget).at(0).mistake ==
          Mistake{Prospect::tie, Prospect::loss, {{1, 1}}});
    CHECK(review_game(game_of(Variant::vanishing).with({1, 1}), budget).at(0).mistake ==
          Mistake{Prospect::win, Prospect::tie, {{0, 1}, {1, 0}, {1, 2}, {2, 1}}});
}

TEST_CASE("Ultimate's bit board agrees with the rules") {
    const Variant variant = GENERATE(Variant::ultimate, Variant::majority);
    SeededRandom random(1);
    for (int trial = 0; trial < 50; ++trial) {
        Game game = game_of(variant);
        while (!game.outcome()) {
            const auto makes_a_line = [&](Position cell) { return game.with(cell).line().has_value(); };
            REQUIRE(ultimate::BitBoard(game).can_win_now() ==
                    std::ranges::any_of(winning_moves(game), makes_a_line));
            game.play(random_move(game, random));
            Cells moves;
            ultimate::BitBoard(game).for_each_move(
                [&](ultimate::Move move) { moves.push_back(move.cell()); });
            std::ranges::sort(moves);
            REQUIRE(moves == game.legal_moves());
        }
        REQUIRE(ultimate::BitBoard(game).result() == minimax(game));
    }
}

TEST_CASE("Ultimate's network gives one estimate, with or without vector instructions or a running sum") {
    using ultimate::NeuralNet;
    SeededRandom random(1);
    const NeuralNet& usual = NeuralNet::trained();
    std::vector<NeuralNet> others;
    for (const ultimate::LayerFunction function : ultimate::layer_functions()) {
        others.emplace_back(NeuralNet::trained_weights(), function);
    }
    std::set<int> estimates;
    for (int trial = 0; trial < 40; ++trial) {
        ultimate::BitBoard position(game_of(trial % 2 == 0 ? Variant::ultimate : Variant::majority));
        NeuralNet::Sums sums = usual.sums_without(position, 0);
        for (int board = 0; !position.is_over();) {
            const int estimate = usual.estimate(sums, position, board);
            for (const NeuralNet& other : others) {
                REQUIRE(estimate == other.estimate(other.sums_without(position, 4), position, 4));
            }
            estimates.insert(estimate);
            const std::vector<ultimate::Move> moves = position.moves();
            const ultimate::Move move = moves[random.below(moves.size())];
            usual.exchange(sums, position, std::exchange(board, move.board), move.board, sums);
            position.play(move);
        }
    }
    CHECK(estimates.size() > 1000);
}

TEST_CASE("in Ultimate the network beats medium's table at the same depth, under both rules") {
    const Variant variant = GENERATE(Variant::ultimate, Variant::majority);
    SeededRandom random(1);
    const auto with_network = [&](const Game& game) {
        Budget budget(5000);
        return ultimate::best_move(game, random, budget, 2);
    };
    CHECK(score_of(variant, 100, with_network,
                   [&](const Game& game) { return ultimate::medium_move(game, random); }) >= 65);
}

TEST_CASE("of Ultimate's moves that mirror each other, the computer plays any") {
    const Game game = game_of(Variant::ultimate).with({4, 4});
    SeededRandom random(1);
    std::set<Position> replies;
    for (int trial = 0; trial < 40; ++trial) {
        Budget budget(100);
        replies.insert(choose_move(game, Level::hard, random, budget));
    }
    CHECK(replies.size() >= 4);
    CHECK(std::ranges::includes(game.legal_moves(), replies));
}

TEST_CASE("what Ultimate's search proves is so, and hard keeps it") {
    const Variant variant = GENERATE(Variant::ultimate, Variant::majority);
    SeededRandom random(2);
    std::set<Prospect> proved;
    for (int sample = 0; sample < 150; ++sample) {
        const Game game = near_the_end(game_of(variant), random, 4);
        if (game.legal_moves().size() > 4 || game.moves().size() < 60) {
            continue;
        }
        Budget budget(100'000);
        const std::optional<Prospect> outcome = analyse(game, budget).outcome;
        REQUIRE(outcome == prospect_of(minimax(game)));
        REQUIRE(outcome == prospect_of(-minimax(game.with(choose_move(game, Level::hard, random, budget)))));
        proved.insert(outcome.value());
    }
    CHECK(proved.size() == 3);
}

TEST_CASE("a win or a loss that Ultimate's selective search finds is real") {
    const Variant variant = GENERATE(Variant::ultimate, Variant::majority);
    SeededRandom random(5);
    int compared = 0;
    for (int sample = 0; sample < 60; ++sample) {
        const Game game = near_the_end(game_of(variant), random, 12);
        Budget selective(5000);
        const auto found = ultimate::training_search(ultimate::BitBoard(game), ultimate::NeuralNet::trained(),
                                                     random, selective)
                               .outcome;
        Budget full(50'000);
        if (const auto proved = found ? analyse(game, full).outcome : std::nullopt) {
            REQUIRE(found == proved);
            ++compared;
        }
    }
    CHECK(compared > 20);
}

TEST_CASE("Ultimate's review marks a win that was thrown away, and proves nothing of the opening") {
    SeededRandom random(3);
    int blunders = 0;
    for (int sample = 0; sample < 20; ++sample) {
        const Game game = near_the_end(game_of(Variant::ultimate), random, 0);
        Budget budget(20'000);
        const std::vector<MoveReview> reviews = review_game(game, budget);
        CHECK(!reviews.at(0).blunder);
        Game before = game.restarted();
        for (const MoveReview& review : reviews) {
            const Game after = before.with(game.moves()[before.moves().size()]);
            if (!winning_moves(before).empty() && !winning_moves(after).empty()) {
                REQUIRE(review.blunder == true);
                REQUIRE(before.with(review.mistake.value().better.at(0)).line());
                ++blunders;
            }
            before = after;
        }
    }
    CHECK(blunders > 0);
}

TEST_CASE("in exact five a field knows the winning cells, as moves are played and undone") {
    SeededRandom random(4);
    int overlines = 0;
    for (int trial = 0; trial < 40; ++trial) {
        Game game({.variant = Variant::exact, .size = trial % 8 == 0 ? 15 : 8, .win = 5});
        Field field(game.board(), game.mover(), Variant::exact);
        while (!game.outcome()) {
            field.play(square_of(random_move(game, random)));
            field.undo();
            Squares wins;
            for (const auto& [player, cell] : check_winning_play(game.board())) {
                if (player == game.mover()) {
                    const bool is_five = game.with(cell).line().has_value();
                    if (is_five) {
                        wins.add(square_of(cell));
                    } else {
                        ++overlines;
                    }
                }
            }
            REQUIRE(field.squares_with(game.mover(), Threat::win) == wins);
            game.play(random_move(game, random));
            field.play(square_of(game.moves().back()));
        }
    }
    CHECK(overlines > 20);
}

TEST_CASE("in exact five no level takes six for a win, or blocks it in place of a five") {
    const Board board = board_of(
        {"XXX*XX**", "********", "OOO*OO**", "********", "********", "XOOOO***", "********", "X*X****X"}, 5);
    SeededRandom random(1);
    for (const Level level : {Level::medium, Level::hard}) {
        Budget budget(5000);
        CHECK(choose_move(game_at(board, Symbol::x, Variant::exact), level, random, budget) ==
              Position{5, 5});
        CHECK(choose_move(game_at(board, Symbol::o, Variant::exact), level, random, budget) ==
              Position{5, 5});
    }
    CHECK(winning_moves(game_at(board, Symbol::x, Variant::exact)).empty());
}

TEST_CASE("in exact five a threat that would end in six is no quick win") {
    const Board board = board_of({"*********", "*********", "*********", "*********", "X**XXX**X",
                                  "*********", "*********", "O*O*****O", "O*******O"},
                                 5);
    const auto has_win = [&](Variant variant) {
        Budget budget(5000);
        const Analysis analysis = analyse(game_at(board, Symbol::x, variant), budget);
        return analysis.outcome == Prospect::win && analysis.plies_to_win <= 3;
    };
    CHECK(has_win(Variant::classic));
    CHECK_FALSE(has_win(Variant::exact));
}

TEST_CASE("in each variant a beginner beats easy, and each level beats the one below") {
    const Variant variant =
        GENERATE(Variant::ultimate, Variant::majority, Variant::misere, Variant::vanishing, Variant::exact);
    CAPTURE(name_of(variant));
    SeededRandom random(1);
    const auto at = [&](Level level) {
        return [&random, level](const Game& game) {
            Budget budget(5000);
            return choose_move(game, level, random, budget);
        };
    };
    // Looks one move ahead, and in Ultimate takes a small board when it can.
    const auto beginner = [&](const Game& game) {
        Cells moves = medium_moves(game);
        random.shuffle(moves);
        return std::ranges::max(moves, {}, [&](Position cell) {
            return game.traits().has_small_boards &&
                   ultimate::BitBoard(game).takes_board(ultimate::Move::at(cell));
        });
    };
    CHECK(score_of(variant, 40, beginner, at(Level::easy)) >= 65);
    CHECK(score_of(variant, 40, at(Level::medium), at(Level::easy)) >= 65);
    CHECK(score_of(variant, 20, at(Level::hard), at(Level::medium)) >= 65);
}

TEST_CASE("in each variant a strength beats the one three below it") {
    const Variant variant =
        GENERATE(Variant::ultimate, Variant::majority, Variant::misere, Variant::vanishing, Variant::exact);
    const int strength = GENERATE(4, 7);
    CAPTURE(name_of(variant), strength);
    SeededRandom random(1);
    const auto at = [&](int step) {
        return [&random, step](const Game& game) {
            Budget budget(5000);
            return choose_move(game, Skill::of_strength(step), random, budget);
        };
    };
    CHECK(score_of(variant, 40, at(strength), at(strength - 3)) >= 60);
}

TEST_CASE("with no time at all, hard is still perfect at misere on 4x4") {
    const Game game = Game({.variant = Variant::misere, .size = 4, .win = 3}).with({0, 1});
    Position reply;
    std::thread([&] {  // whose table is empty
        SeededRandom random(1);
        const std::atomic<Instant> long_past{};
        Budget budget(long_past);
        reply = choose_move(game, Level::hard, random, budget);
    })
        .join();
    CHECK(std::ranges::count(candidate_moves(game, Level::hard), reply) == 1);
}

}  // namespace ttt
