#include "server/ai/puzzles/proofs.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <deque>
#include <set>

#include "server/ai/computer.hpp"
#include "server/ai/solver/solver.hpp"

namespace ttt {
namespace {

constexpr std::size_t max_moves_to_find = 5;
constexpr std::size_t max_lines_to_extend = 40;

// Most moves are proved at a glance. Giving the rest their long search afterwards lets the first failure end
// the attempt early.
constexpr std::array nodes_for_a_move{1'000, 400'000};

// Vanishing's solver doesn't foresee a tie by repetition, which can't matter until a position has come twice.
bool has_repeated_a_position(const Game& game) {
    const std::size_t marks = game.traits().max_marks;
    std::set<std::pair<std::size_t, std::vector<Position>>> seen;
    for (std::size_t made = marks; marks > 0 && made <= game.moves().size(); ++made) {
        const auto standing = std::span(game.moves()).first(made).last(marks);
        if (!seen.emplace(made % 2, std::vector(standing.begin(), standing.end())).second) {
            return true;
        }
    }
    return false;
}

std::optional<Prospect> proved_prospect(const Game& game, Position move, Effort effort) {
    if (is_solvable(game) || is_five_by_five(game)) {
        return exact_prospect(game, move, effort);
    }
    const Game next = game.with(move);
    if (const auto& outcome = next.outcome()) {
        return prospect_for(game.mover(), *outcome);
    }
    return for_the_other(analyse(next, effort).outcome);
}

struct ProvedMove {
    Position move;
    std::optional<Prospect> prospect;
};

// Every legal move with its result; or none, if any result can't be proved.
std::vector<ProvedMove> proved_moves(const Game& game, Effort effort) {
    if (has_repeated_a_position(game)) {
        return {};
    }
    std::vector<ProvedMove> moves;
    for (const Position move : game.legal_moves()) {
        moves.push_back({move, proved_prospect(game, move, effort.with_at_most(nodes_for_a_move.front()))});
    }
    for (auto& [move, prospect] : moves) {
        prospect =
            prospect ? prospect : proved_prospect(game, move, effort.with_at_most(nodes_for_a_move.back()));
        if (!prospect) {
            return {};
        }
    }
    return moves;
}

std::vector<Position> moves_that_keep(Goal goal, const std::vector<ProvedMove>& moves) {
    std::vector<Position> right;
    for (const auto& [move, prospect] : moves) {
        if (prospect >= (goal == Goal::win ? Prospect::win : Prospect::tie)) {
            right.push_back(move);
        }
    }
    return right;
}

Position best_defence(const Game& game, Effort effort) {
    const std::vector<Position> perfect =
        is_solvable(game) ? perfect_moves(game, effort) : std::vector<Position>();
    return perfect.empty() ? analyse(game, effort.with_at_most(nodes_for_a_move.back())).best
                           : perfect.front();
}

// The line with the best defence and each right answer to that; or nothing, if the puzzle should end here.
// A win is played to its end where that can be proved, and a tie only while there is a way to go wrong.
Solution extensions_of(const std::vector<Position>& line, const Game& start, Goal goal, Effort effort) {
    Game game = start.after(line).value_or(start);
    if (game.outcome() || (line.size() / 2) + 1 >= max_moves_to_find || effort.is_used_up()) {
        return {};
    }
    const Position reply = best_defence(game, effort);
    game.play(reply);
    const std::vector<ProvedMove> moves =
        game.outcome() ? std::vector<ProvedMove>() : proved_moves(game, effort);
    const std::vector<Position> right = moves_that_keep(goal, moves);
    Solution lines;
    if (goal == Goal::win || right.size() < moves.size()) {
        for (const Position move : right) {
            lines.push_back(line);
            lines.back().insert(lines.back().end(), {reply, move});
        }
    }
    return lines;
}

}  // namespace

std::optional<Puzzle> puzzle_at(const Game& game, Effort effort) {
    assert(!game.outcome());
    const std::vector<ProvedMove> moves = proved_moves(game, effort);
    const Goal goal = moves_that_keep(Goal::win, moves).empty() ? Goal::hold : Goal::win;
    const std::vector<Position> right = moves_that_keep(goal, moves);
    if (right.empty() || right.size() == moves.size()) {
        return std::nullopt;
    }
    Puzzle puzzle{game.settings().category(), game.moves(), goal};
    std::deque<std::vector<Position>> open;  // the shortest first, so that every right move is followed alike
    for (const Position move : right) {
        open.push_back({move});
    }
    for (; !open.empty(); open.pop_front()) {
        const std::size_t count = puzzle.solution.size() + open.size();
        const Solution longer =
            count <= max_lines_to_extend ? extensions_of(open.front(), game, goal, effort) : Solution();
        if (longer.empty() || count - 1 + longer.size() > max_lines_to_extend) {
            puzzle.solution.push_back(open.front());
        } else {
            open.insert(open.end(), longer.begin(), longer.end());
        }
    }
    return puzzle;
}

}  // namespace ttt
