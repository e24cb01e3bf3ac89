#include "server/ai/engine/engine.hpp"

#include "server/ai/engine/alpha_beta.hpp"
#include "server/ai/engine/moves.hpp"
#include "server/ai/engine/threat_search.hpp"

namespace ttt {
namespace {

constexpr double attack_portion = 0.2;
constexpr double defence_portion = 0.5;
constexpr std::size_t max_candidates = 24;

// Shuffled among equals, so that games differ.
std::vector<Square> ranked_moves(const Field& field, Random& random) {
    std::vector<Square> moves;
    field.free_squares().for_each([&](Square square) { moves.push_back(square); });
    random.shuffle(moves);
    std::ranges::stable_sort(moves, std::greater(), [&](Square square) {
        return field.worth(field.mover(), square) + field.worth(field.waiter(), square);
    });
    return moves;
}

// Drops the moves after which the opponent has a forced win, the quickest losses first. If all of them
// lose, those that last longest stay.
void keep_defences(Field& field, ThreatSearch& threats, std::vector<Square>& moves, Effort effort) {
    for (int plies = 3; plies <= ThreatSearch::max_plies && moves.size() > 1; plies += 2) {
        std::vector<Square> survivors;
        bool is_worth_deepening = false;
        for (const Square move : moves) {
            field.play(move);
            const bool is_safe =
                survivors.size() >= max_candidates || threats.win_within(plies, effort) == no_square;
            field.undo(move);
            is_worth_deepening = threats.take_was_cut_short() || is_worth_deepening;
            if (is_safe) {
                survivors.push_back(move);
            }
        }
        if (survivors.empty()) {
            return;
        }
        moves = std::move(survivors);
        if (!is_worth_deepening || effort.is_used_up()) {
            return;
        }
    }
}

}  // namespace

Position engine_move(const Board& board, Symbol mover, Random& random, Effort effort, Variant variant) {
    const int size = board.size();
    if (board.free_count() == size * size) {
        const auto middle = [&] { return (size - static_cast<int>(random.below(2))) / 2; };
        return {middle(), middle()};
    }
    Field field(board, mover, variant);
    if (field.count(mover, Threat::win) == 0 && field.count(other(mover), Threat::win) > 0) {
        return Field::cell_of(field.squares_with(other(mover), Threat::win).first());
    }
    ThreatSearch threats(field);
    if (const auto win = threats.find_win(effort.portion(attack_portion))) {
        return Field::cell_of(win->move);
    }

    std::vector<Square> moves = ranked_moves(field, random);
    const Effort defence = effort.portion(defence_portion);
    field.pass();
    const bool is_threatened = threats.find_win(defence.portion(attack_portion)).has_value();
    field.pass();
    if (is_threatened) {
        keep_defences(field, threats, moves, defence);
    }
    moves.resize(std::min(moves.size(), max_candidates));
    return Field::cell_of(best_by_alpha_beta(field, std::move(moves), effort));
}

}  // namespace ttt
