#include <algorithm>
#include <numeric>

#include "common/game/game.hpp"
#include "server/ai/solver/solver.hpp"

namespace ttt::vanishing {
namespace {

// A position is its last six moves, as the digits of a number: 1 to 9 for a cell, and the latest last.
using Key = int;
constexpr Key key_count = 1'000'000;

Key key_of(std::span<const Position> moves) {
    return std::accumulate(moves.begin(), moves.end(), 0, [](Key key, Position cell) {
        return ((10 * key) + (3 * cell.row) + cell.col + 1) % key_count;
    });
}

struct Branching {
    Key key = 0;
    bool can_win_now = false;
    std::vector<Key> successors;
};

// Every position can be reached by its last six moves alone, so games of up to six moves cover them all.
void gather(const Game& game, std::vector<Branching>& positions) {
    Branching position{key_of(game.moves())};
    for (const Position cell : game.legal_moves()) {
        const Game next = game.with(cell);
        if (next.outcome()) {
            position.can_win_now = true;
            continue;
        }
        position.successors.push_back(key_of(next.moves()));
        if (next.moves().size() <= next.traits().max_marks) {
            gather(next, positions);
        }
    }
    positions.push_back(std::move(position));
}

// For each key, the plies to the end with perfect play: odd if the mover wins, even if they lose, and 0 if
// there is no end. Each pass finds the positions that are one ply further from it.
std::vector<std::int8_t> solve() {
    std::vector<Branching> open;
    gather(Game({.variant = Variant::vanishing}), open);
    std::vector<std::int8_t> plies(key_count);
    const auto is_won = [&](Key key) { return plies[key] % 2 == 1; };
    const auto is_lost = [&](Key key) { return plies[key] > 0 && !is_won(key); };
    for (std::int8_t distance = 1;; ++distance) {
        const auto ended = std::ranges::partition(open, [&](const Branching& position) {
            return distance % 2 == 1
                       ? !position.can_win_now && std::ranges::none_of(position.successors, is_lost)
                       : !std::ranges::all_of(position.successors, is_won);
        });
        if (ended.empty()) {
            return plies;
        }
        for (const Branching& position : ended) {
            plies[position.key] = distance;
        }
        open.erase(ended.begin(), ended.end());
    }
}

}  // namespace

int move_value(const Game& game, Position cell) {
    static const std::vector<std::int8_t> plies_by_key = solve();
    const Game next = game.with(cell);
    const int moves_left = static_cast<int>(next.traits().max_moves - next.moves().size());
    if (const auto& outcome = next.outcome()) {
        return outcome->winner ? moves_left + 1 : 0;
    }
    const int plies = +plies_by_key[key_of(next.moves())];
    if (plies == 0 || plies > moves_left) {
        return 0;
    }
    return (plies % 2 == 0 ? 1 : -1) * (moves_left - plies + 1);
}

}  // namespace ttt::vanishing
