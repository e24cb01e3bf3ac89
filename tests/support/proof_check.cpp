#include "tests/support/proof_check.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "common/game/rules.hpp"
#include "server/ai/computer.hpp"
#include "tests/support/require.hpp"

namespace ttt {
namespace {

bool allows_brute_force(const Game& game) {
    return game.board().size() <= 4 || game.board().free_count() <= 8;
}

// The threats on a board where the first line wins.
class RaceBoard {
public:
    explicit RaceBoard(const Game& game) : board_(game.board()), is_exact_(game.traits().is_exact) {}

    std::optional<Position> winning_cell(Symbol side) const {
        for (const Position cell : board_.free_cells()) {
            if (std::ranges::any_of(line_directions,
                                    [&](Position step) { return wins_along(cell, step, side); })) {
                return cell;
            }
        }
        return std::nullopt;
    }

    // Leaves out each move that makes no threat, and after which one move of the other side's makes two.
    // Neither side may have a winning cell.
    std::vector<Position> defences(Symbol side) {
        std::vector<Position> moves = board_.free_cells();
        const auto fork =
            std::ranges::find_if(moves, [&](Position cell) { return threats_made(cell, other(side)) > 1; });
        if (fork != moves.end()) {
            std::erase_if(moves, [&, forking = *fork](Position move) {
                if (move == forking || threats_made(move, side) > 0) {
                    return false;
                }
                board_.place(move, side);
                const bool still_forks = threats_made(forking, other(side)) > 1;
                board_.remove(move);
                return still_forks;
            });
        }
        return moves;
    }

private:
    bool wins_along(Position cell, Position step, Symbol side) const {
        const Window line{cell, step};
        int run = 1;
        for (const int sign : {-1, 1}) {
            for (int index = sign; board_.contains(line[index]) && board_.at(line[index]) == mark_of(side);
                 index += sign) {
                ++run;
            }
        }
        return is_exact_ ? run == board_.win_length() : run >= board_.win_length();
    }

    int threats_made(Position cell, Symbol side) {
        int count = 0;
        board_.place(cell, side);
        for (const Position step : line_directions) {
            for (int index = 1 - board_.win_length(); index < board_.win_length(); ++index) {
                const Position near = Window{cell, step}[index];
                count +=
                    board_.contains(near) && board_.at(near) == Cell::empty && wins_along(near, step, side)
                        ? 1
                        : 0;
            }
        }
        board_.remove(cell);
        return count;
    }

    Board board_;
    bool is_exact_;
};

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
        const std::vector<Position> moves = moves_to_try(game);
        if (!allows_brute_force(game) && --positions_left_ < 0 && game.mover() == side_ &&
            !forced_move(game)) {
            has_trusted_a_search_ = true;
            return !moves.empty();
        }
        const auto succeeds = [&](Position move) { return can_force(game.with(move)); };
        return known_[key] = game.mover() == side_ ? std::ranges::any_of(moves, succeeds)
                                                   : std::ranges::all_of(moves, succeeds);
    }

    // Each verdict gets so many positions, after which the searches are believed.
    void begin_verdict() {
        constexpr std::size_t most_known = 1'000'000;
        if (std::exchange(has_trusted_a_search_, false) || known_.size() > most_known) {
            known_.clear();
        }
        positions_left_ = 20'000;
    }
    bool has_trusted_a_search() const { return has_trusted_a_search_; }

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

    // The mover's win in one; or else a block, without which they lose at once.
    static std::optional<Position> forced_move(const Game& game) {
        if (!game.traits().is_race_to_a_line()) {
            return std::nullopt;
        }
        const auto win = RaceBoard(game).winning_cell(game.mover());
        return win ? win : RaceBoard(game).winning_cell(other(game.mover()));
    }

    std::vector<Position> moves_to_try(const Game& game) const {
        if (allows_brute_force(game)) {
            return game.legal_moves();
        }
        if (const auto move = forced_move(game)) {
            return {*move};
        }
        if (game.mover() != side_) {
            return game.traits().is_race_to_a_line() ? RaceBoard(game).defences(game.mover())
                                                     : game.legal_moves();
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
    std::int64_t positions_left_ = 0;
    bool has_trusted_a_search_ = false;
};

}  // namespace

bool keeps_goal_by_brute_force(const Game& game, Position move, Goal goal) {
    require(allows_brute_force(game), "the board is too large for a brute force");
    return Prover(game.mover(), goal).can_force(game.with(move));
}

PuzzleCheck check_puzzle(const Puzzle& puzzle) {
    PuzzleCheck check;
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
            Prover& prover = verdict.correct ? solver : defender;
            prover.begin_verdict();
            if (!prover.can_force(game.with(move))) {
                check.fault = "puzzle " + puzzle.id() + ": no proof of the verdict on move " +
                              std::to_string(moves.size()) + " at " + std::to_string(move.row) + "," +
                              std::to_string(move.col);
                return check;
            }
            ++check.verdicts;
            check.left_to_searches += prover.has_trusted_a_search() ? 1 : 0;
            if (verdict.reply) {
                moves.push_back(*verdict.reply);
                open.push_back(moves);
            }
        }
    }
    return check;
}

}  // namespace ttt
