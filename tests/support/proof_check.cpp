#include "tests/support/proof_check.hpp"

#include <algorithm>
#include <unordered_map>

#include "common/game/rules.hpp"
#include "server/ai/computer.hpp"

namespace ttt {
namespace {

// The empty cells that would complete a line of the side's, on a board where the first line wins.
std::vector<Position> winning_cells(const Game& game, Symbol side) {
    std::vector<Position> cells;
    Board board = game.board();
    for (const Position cell : board.free_cells()) {
        board.place(cell, side);
        if (longest_run_through(board, cell) >= board.win_length()) {
            cells.push_back(cell);
        }
        board.remove(cell);
    }
    return cells;
}

// Shows that one side can force a win, or else at least a tie.
class Prover {
public:
    Prover(Symbol side, Goal goal) : side_(side), goal_(goal) {}

    bool can_force(const Game& game) {
        if (const auto& outcome = game.outcome()) {
            return outcome->winner ? outcome->winner == side_ : goal_ == Goal::hold;
        }
        if (game.traits().has_fading_marks()) {
            return can_force_within(game, plies_of_any_vanishing_win);
        }
        const std::string key = key_of(game);
        if (const auto known = known_.find(key); known != known_.end()) {
            return known->second;
        }
        const auto succeeds = [&](Position move) { return can_force(game.with(move)); };
        const std::vector<Position> moves = moves_to_try(game);
        return known_[key] = game.mover() == side_ ? std::ranges::any_of(moves, succeeds)
                                                   : std::ranges::all_of(moves, succeeds);
    }

private:
    static constexpr int plies_of_any_vanishing_win = 18;

    // Repetitions make each way to a position differ, so nothing is remembered.
    bool can_force_within(const Game& game, int plies) const {
        if (game.outcome() || plies == 0) {
            const auto winner = game.outcome().value_or(Outcome()).winner;
            return winner ? winner == side_ : goal_ == Goal::hold;
        }
        const auto succeeds = [&](Position move) { return can_force_within(game.with(move), plies - 1); };
        const std::vector<Position> moves = game.legal_moves();
        return game.mover() == side_ ? std::ranges::any_of(moves, succeeds)
                                     : std::ranges::all_of(moves, succeeds);
    }

    static std::string key_of(const Game& game) {
        std::string key;
        for (const std::string& row : game.board().rows()) {
            key += row;
        }
        if (game.traits().has_small_boards) {
            key +=
                static_cast<char>('a' + (3 * (game.moves().back().row % 3)) + (game.moves().back().col % 3));
        }
        return key;
    }

    // Only the side that is to succeed may leave a move out, unless a win in one decides the matter.
    std::vector<Position> moves_to_try(const Game& game) const {
        if (game.board().size() <= 4 || game.board().free_count() <= 8) {
            return game.legal_moves();
        }
        if (game.traits().is_race_to_a_line() && !game.traits().is_exact) {
            for (const Symbol player : {game.mover(), other(game.mover())}) {
                if (const std::vector<Position> cells = winning_cells(game, player); !cells.empty()) {
                    return {cells.front()};
                }
            }
        }
        if (game.mover() != side_) {
            return game.legal_moves();
        }
        for (const std::int64_t nodes : {2'000, 200'000, 40'000'000}) {
            Budget budget(nodes);
            if (const Analysis analysis = analyse(game, budget); analysis.outcome) {
                const bool is_hopeless =
                    analysis.outcome < (goal_ == Goal::win ? Prospect::win : Prospect::tie);
                return is_hopeless ? std::vector<Position>() : std::vector{analysis.best};
            }
        }
        return {};
    }

    Symbol side_;
    Goal goal_;
    std::unordered_map<std::string, bool> known_;
};

}  // namespace

bool keeps_goal_by_brute_force(const Game& game, Position move, Goal goal) {
    return Prover(game.mover(), goal).can_force(game.with(move));
}

std::optional<std::string> fault_of(const Puzzle& puzzle) {
    const Game start = puzzle.game().value();
    Prover solver(start.mover(), puzzle.goal);
    Prover defender(other(start.mover()), puzzle.goal == Goal::win ? Goal::hold : Goal::win);
    for (std::vector<std::vector<Position>> open{{}}; !open.empty();) {
        const std::vector<Position> line = open.back();
        open.pop_back();
        const Game game = start.after(line).value();
        for (const Position move : game.legal_moves()) {
            std::vector<Position> moves = line;
            moves.push_back(move);
            const PuzzleVerdict verdict = *judge(puzzle, moves);
            if (!(verdict.correct ? solver : defender).can_force(game.with(move))) {
                return "puzzle " + puzzle.id() + ": no proof of the verdict on move " +
                       std::to_string(moves.size()) + " at " + std::to_string(move.row) + "," +
                       std::to_string(move.col);
            }
            if (verdict.reply) {
                moves.push_back(*verdict.reply);
                open.push_back(moves);
            }
        }
    }
    return std::nullopt;
}

}  // namespace ttt
