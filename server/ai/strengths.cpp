#include <algorithm>

#include <climits>

#include "common/game/rules.hpp"
#include "server/ai/computer.hpp"
#include "server/ai/engine/engine.hpp"
#include "server/ai/engine/moves.hpp"
#include "server/ai/solver/solver.hpp"
#include "server/ai/ultimate/search.hpp"

namespace ttt {
namespace {

struct StrengthProfile {
    int hasty_percent;    // moves made with no thought for the opponent's plans
    int by_feel_percent;  // moves that meet plain threats but aren't searched
    int sight;            // for other moves: plies on a small board, and nodes in any other game
};

using Ladder = std::array<StrengthProfile, max_strength - 1>;

constexpr Ladder in_a_row{
    {{100, 0, 1}, {42, 50, 1}, {16, 50, 50}, {6, 36, 400}, {3, 23, 1700}, {0, 14, 6000}, {0, 4, 32'000}}};
constexpr Ladder in_ultimate{
    {{54, 0, 1}, {26, 0, 1}, {17, 15, 30}, {7, 22, 100}, {2, 8, 400}, {0, 3, 2500}, {0, 1, 20'000}}};
constexpr Ladder on_small_boards{
    {{50, 0, 2}, {30, 0, 2}, {15, 0, 2}, {8, 40, 4}, {4, 15, 4}, {2, 10, 6}, {0, 6, 10}}};

// The cell of the highest appeal after noise is added, so that any of the best few may be chosen.
Position best_looking(const std::vector<Position>& cells, int noise, Random& random, auto appeal_of) {
    std::vector<std::pair<int, Position>> ranked;
    ranked.reserve(cells.size());
    for (const Position cell : cells) {
        ranked.emplace_back(appeal_of(cell) + static_cast<int>(random.below(noise)), cell);
    }
    return std::ranges::max(ranked).second;
}

std::vector<Position> cells_of(const Squares& squares) {
    std::vector<Position> cells;
    squares.for_each([&](Square square) { cells.push_back(cell_of(square)); });
    return cells;
}

Position obvious_move(const Field& field, Random& random) {
    Budget none(1);
    return engine_move(field, random, none);
}

// A hasty player sees their own lines, and the opponent's only as a crowd of marks. The two weakest strengths
// may even miss a four.
Position hasty_move_in_a_row(const Game& game, int strength, Random& random) {
    constexpr int unit = static_cast<int>(NeuralNet::weight_unit);
    const Field field = field_of(game);
    const NeuralNet& network = field.network();
    if (field.is_empty() ||
        (field.has(field.waiter(), Threat::win) && static_cast<int>(random.below(4)) <= strength)) {
        return obvious_move(field, random);
    }
    const Squares near = field.squares_near_marks();
    return best_looking(
        cells_of(near.any() ? near : field.free_squares()), 2 * unit, random, [&](Position cell) {
            const CellPattern own = field.cell_pattern(field.mover(), square_of(cell));
            const int block = network.priority(field.cell_pattern(field.waiter(), square_of(cell)).kind(),
                                               NeuralNet::to_block);
            return network.priority(own.kind(), NeuralNet::to_make) + (block / 2) +
                   (own.threat() == Threat::decisive ? 20 * unit : 0);
        });
}

Position move_by_feel_in_a_row(const Game& game, Random& random) {
    constexpr int noise = 3 * static_cast<int>(NeuralNet::weight_unit);
    const Field field = field_of(game);
    const bool is_defence = field.has(field.waiter(), Threat::decisive);
    const Squares likely = likely_moves(field, is_defence);
    if (!likely.any() || field.has(field.waiter(), Threat::win) ||
        field.has(field.mover(), Threat::decisive)) {
        return obvious_move(field, random);
    }
    return best_looking(cells_of(likely), noise, random,
                        [&](Position cell) { return move_priority(field, square_of(cell), is_defence); });
}

// Counts the open lines through the cell, and the mover's marks in them. In misere, the fewer the better.
int appeal_on_a_small_board(const Game& game, Position cell) {
    const Board& board = game.board();
    int appeal = 0;
    for_each_window(board, [&](const Window& window) {
        int own = 0;
        bool is_through = false;
        for (int index = 0; index < board.win_length(); ++index) {
            own += board.at(window[index]) == mark_of(game.mover()) ? 1 : 0;
            is_through = is_through || window[index] == cell;
        }
        appeal += is_through && can_fill(board, window, game.mover(), board.win_length()) ? 1 + own : 0;
    });
    return game.traits().does_line_lose ? -appeal : appeal;
}

// A move's exact value counts only if the game would end within `plies`.
Position move_on_a_small_board(const Game& game, int plies, Random& random, Effort effort) {
    constexpr int noise = 3;
    constexpr int above_any_appeal = 100;
    return best_looking(game.legal_moves(), noise, random, [&](Position cell) {
        const int value = exact_move_value(game, cell, effort).value_or(0);
        const bool is_seen = value != 0 && plies_to_end(game, value) <= plies;
        return (is_seen ? value * above_any_appeal : 0) + appeal_on_a_small_board(game, cell);
    });
}

}  // namespace

Position move_at_strength(const Game& game, int strength, Random& random, Effort effort) {
    const bool is_ultimate = game.traits().has_small_boards;
    const Ladder& deep_ladder = is_ultimate ? in_ultimate : in_a_row;
    const StrengthProfile habits = (is_solvable(game) ? on_small_boards : deep_ladder).at(strength - 1);
    const auto mood = static_cast<int>(random.below(100));
    const bool is_hasty = mood < habits.hasty_percent;
    const bool is_by_feel = mood < habits.hasty_percent + habits.by_feel_percent;
    const int plies = is_by_feel ? 2 : INT_MAX;
    if (const std::vector<Position> wins = winning_moves(game); !wins.empty()) {
        return wins[random.below(wins.size())];
    }
    if (is_solvable(game)) {
        return move_on_a_small_board(game, is_hasty ? 1 : std::min(habits.sight, plies), random, effort);
    }
    if (is_ultimate) {
        return is_hasty
                   ? ultimate::hasty_move(game, random)
                   : ultimate::best_move(game, random, effort.afresh().with_at_most(habits.sight), plies);
    }
    if (is_hasty) {
        return hasty_move_in_a_row(game, strength, random);
    }
    return is_by_feel ? move_by_feel_in_a_row(game, random)
                      : engine_move(field_of(game), random, effort.afresh().with_at_most(habits.sight));
}

}  // namespace ttt
