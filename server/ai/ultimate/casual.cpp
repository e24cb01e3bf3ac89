// The ways of playing Ultimate that use no network and hardly search.

#include <algorithm>
#include <cassert>
#include <vector>

#include "server/ai/ultimate/bit_board.hpp"
#include "server/ai/ultimate/search.hpp"

namespace ttt::ultimate {
namespace {

using Chances = std::array<float, 2>;  // of winning a small board, by player

// These constants were tuned by games.
constexpr float skill = 0.3F;        // how often a player on a small board picks their best cell
constexpr float tie_weight = 0.1F;   // against the weight of both players' lines
constexpr float free_choice = 0.2F;  // the mover's gain from a free choice of board
constexpr float board_to_take = 0.05F;

constexpr int widest_guess = 10'000;
constexpr int certain_win = 30'000;  // less the moves of the whole game
constexpr int unlikely_gain = 500;

// The chances if `player` marks the small board next. Boards with one more mark must be in the table already.
Chances chances_on_move(const std::vector<Chances>& table, const std::array<Nine, 2>& marks, int player) {
    const Nine free = all_nine & ~(marks[0] | marks[1]);
    const auto lead_in = [player](const Chances& chances) { return chances[player] - chances[1 - player]; };
    Chances best{};
    Chances sum{};
    for (Nine places = free; places != 0; places &= places - 1) {
        std::array<Nine, 2> next = marks;
        next[player] |= 1U << std::countr_zero(places);
        const Chances& after = table[pattern_of(next[0], next[1])];
        best = places == free || lead_in(after) > lead_in(best) ? after : best;
        sum = {sum[0] + after[0], sum[1] + after[1]};
    }
    const float share = (1 - skill) / static_cast<float>(std::max(std::popcount(free), 1));
    return {(skill * best[0]) + (share * sum[0]), (skill * best[1]) + (share * sum[1])};
}

// Either player is as likely as the other to be the next on a small board.
std::vector<Chances> chances_of_every_small_board() {
    std::vector<Chances> table(pattern_count);
    for (Nine first = all_nine + 1; first-- > 0;) {
        for (Nine second = all_nine + 1; second-- > 0;) {
            if ((first & second) != 0) {
                continue;
            }
            Chances& chances = table[pattern_of(first, second)];
            if (has_line(first) || has_line(second)) {
                chances[has_line(first) ? 0 : 1] = 1;
            } else {
                const Chances one = chances_on_move(table, {first, second}, 0);
                const Chances other = chances_on_move(table, {first, second}, 1);
                chances = {(one[0] + other[0]) / 2, (one[1] + other[1]) / 2};
            }
        }
    }
    return table;
}

// A line of small boards weighs as much as the chance of winning all three.
int weigh_lines(const BitBoard& position) {
    static const std::vector<Chances> table = chances_of_every_small_board();
    Chances weights{};
    for (const auto& line : lines_of_nine) {
        for (int player = 0; player < 2; ++player) {
            const auto chance = [&](int board) {
                return table[pattern_of(position.marks(0, board), position.marks(1, board))][player];
            };
            weights[player] += chance(line[0]) * chance(line[1]) * chance(line[2]);
        }
    }
    const int mover = position.mover();
    const int board = std::countr_zero(position.allowed_boards());
    float gain = 1;
    if (position.allowed_boards() != 1U << board) {
        gain += free_choice;
    } else if ((completions[position.marks(mover, board)] & position.free_places(board)) != 0) {
        gain += board_to_take;
    }
    const float own = gain * weights[mover];
    const float opposing = weights[1 - mover] / gain;
    return static_cast<int>(widest_guess * (own - opposing) / (own + opposing + tie_weight));
}

// The mover's score after the move, which is certain if the game ends within one more.
int guess_after(BitBoard position, Move move) {
    position.play(move);
    if (position.is_over()) {
        return -position.result() * (certain_win - position.moves_made());
    }
    return position.can_win_now() ? position.moves_made() + 1 - certain_win : -weigh_lines(position);
}

int guess_after_reply(BitBoard position, Move move) {
    position.play(move);
    int worst = certain_win;
    position.for_each_move([&](Move reply) { worst = std::min(worst, -guess_after(position, reply)); });
    return worst;
}

// Gives the best score. `score_of` is told the best so far.
int move_best_to_front(std::vector<Move>& moves, auto score_of) {
    int best = -certain_win;
    for (auto move = moves.begin(); move != moves.end(); ++move) {
        if (const int score = score_of(*move, best); score > best) {
            best = score;
            std::rotate(moves.begin(), move, move + 1);
        }
    }
    return best;
}

}  // namespace

Position medium_move(const Game& game, Random& random) {
    assert(!game.outcome());
    const BitBoard position(game);
    std::vector<Move> moves = position.moves();
    random.shuffle(moves);
    const auto is_certain = [](int score) { return std::abs(score) > widest_guess; };
    if (!is_certain(move_best_to_front(
            moves, [&](Move move, int /*best*/) { return guess_after(position, move); }))) {
        move_best_to_front(moves, [&](Move move, int best) {
            const int guess = guess_after(position, move);
            BitBoard next = position;
            next.play(move);
            const bool is_far_behind = !is_certain(best) && guess + unlikely_gain <= best;
            return is_certain(guess) || next.is_over() || is_far_behind ? guess
                                                                        : guess_after_reply(position, move);
        });
    }
    return moves.front().cell();
}

Position hasty_move(const Game& game, Random& random) {
    assert(!game.outcome());
    const BitBoard position(game);
    std::vector<Move> moves = position.moves();
    random.shuffle(moves);
    const auto appeal = [&](Move move) {
        const Nine own = position.marks(position.mover(), move.board) | (1U << move.place);
        const bool threatens = (completions[own] & position.free_places(move.board) & ~own) != 0;
        return std::pair(position.takes_board(move), threatens);
    };
    return std::ranges::max(moves, {}, appeal).cell();
}

}  // namespace ttt::ultimate
