#include "client/shared/review/reasons.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "client/shared/pages/variants.hpp"
#include "common/game/rules.hpp"

namespace ttt::client {
namespace {

Position along(Position cell, Position direction, int steps) {
    return {cell.row + (steps * direction.row), cell.col + (steps * direction.col)};
}

// The threats of a game that is a race to a line. It asks about either side, whoever is to move.
class Threats {
public:
    explicit Threats(const Game& game) : board_(game.board()), is_exact_(game.traits().is_exact) {}

    std::vector<Position> wins(Symbol side) const {
        std::vector<Position> cells = board_.free_cells();
        std::erase_if(cells, [&](Position cell) {
            return std::ranges::none_of(line_directions,
                                        [&](Position direction) { return completes(cell, direction, side); });
        });
        return cells;
    }

    struct Fork {
        Position cell;
        bool is_in_one_line = false;
    };

    // A cell at which the side would threaten to win in two places.
    std::optional<Fork> fork(Symbol side, const std::vector<Position>& candidates) {
        for (const Position cell : candidates) {
            board_.place(cell, side);
            std::size_t total = 0;
            std::size_t most_in_a_line = 0;
            for (const Position direction : line_directions) {
                const std::size_t count = wins_through(cell, direction, side);
                total += count;
                most_in_a_line = std::max(most_in_a_line, count);
            }
            board_.remove(cell);
            if (total > 1) {
                return Fork{cell, most_in_a_line > 1};
            }
        }
        return std::nullopt;
    }

    std::optional<Fork> fork(Symbol side) { return fork(side, board_.free_cells()); }

    // A cell at which the side would make an open three in each of two lines.
    std::optional<Position> double_three(Symbol side) {
        for (const Position cell : board_.free_cells()) {
            board_.place(cell, side);
            const auto threes = std::ranges::count_if(
                line_directions, [&](Position direction) { return can_open_four(cell, direction, side); });
            board_.remove(cell);
            if (threes > 1) {
                return cell;
            }
        }
        return std::nullopt;
    }

    // How many places for a winning line pass through the cell, with none of the other side's marks in them.
    int open_lines(Position cell, Symbol side) const {
        int count = 0;
        for (const Position direction : line_directions) {
            for (int start = 1 - board_.win_length(); start <= 0; ++start) {
                bool is_open = true;
                for (int step = start; step < start + board_.win_length(); ++step) {
                    const Position next = along(cell, direction, step);
                    is_open = is_open && board_.contains(next) && board_.at(next) != mark_of(other(side));
                }
                count += is_open ? 1 : 0;
            }
        }
        return count;
    }

private:
    bool completes(Position cell, Position direction, Symbol side) const {
        int length = 1;
        for (const int sign : {-1, 1}) {
            for (Position next = along(cell, direction, sign);
                 board_.contains(next) && board_.at(next) == mark_of(side);
                 next = along(next, direction, sign)) {
                ++length;
            }
        }
        return is_exact_ ? length == board_.win_length() : length >= board_.win_length();
    }

    std::size_t wins_through(Position cell, Position direction, Symbol side) const {
        std::size_t count = 0;
        for (int steps = 1 - board_.win_length(); steps < board_.win_length(); ++steps) {
            const Position next = along(cell, direction, steps);
            count +=
                board_.contains(next) && board_.at(next) == Cell::empty && completes(next, direction, side)
                    ? 1
                    : 0;
        }
        return count;
    }

    bool can_open_four(Position cell, Position direction, Symbol side) {
        bool can = false;
        for (int steps = 2 - board_.win_length(); !can && steps < board_.win_length() - 1; ++steps) {
            const Position next = along(cell, direction, steps);
            if (board_.contains(next) && board_.at(next) == Cell::empty) {
                board_.place(next, side);
                can = wins_through(next, direction, side) > 1;
                board_.remove(next);
            }
        }
        return can;
    }

    Board board_;
    bool is_exact_;
};

std::vector<Position> wins_in_one(const Game& game) {
    if (game.outcome()) {
        return {};
    }
    if (game.traits().is_race_to_a_line()) {
        return Threats(game).wins(game.mover());
    }
    std::vector<Position> cells = game.legal_moves();
    std::erase_if(cells, [&](Position cell) { return !game.with(cell).is_won_by(game.mover()); });
    return cells;
}

bool is_open_three(const Game& game, const Threats::Fork& fork) {
    return game.settings().is_five_in_a_row() && fork.is_in_one_line;
}

// The mover must answer a threat, so against one only the block can be their fork.
std::optional<Threats::Fork> fork_for_mover(const Game& game) {
    Threats threats(game);
    const std::vector<Position> against = threats.wins(other(game.mover()));
    if (against.size() > 1) {
        return std::nullopt;
    }
    return against.empty() ? threats.fork(game.mover()) : threats.fork(game.mover(), against);
}

bool takes_small_board(const Game& game, Position move) {
    const Position board = ultimate::small_board_of(move);
    return ultimate::small_boards(game.with(move).board())[board.row][board.col] ==
           name_of(game.mover()).front();
}

std::string why_bad_on_small_boards(const Game& after) {
    const std::vector<Position> replies = after.legal_moves();
    if (is_free_move(replies)) {
        return "It gives a free move.";
    }
    const auto taking =
        std::ranges::find_if(replies, [&](Position reply) { return takes_small_board(after, reply); });
    return taking == replies.end() ? ""
                                   : fmt::format("It lets {} take {}.", name_of(after.mover()),
                                                 small_board_name(ultimate::small_board_of(*taking)));
}

// A threat of the mover's whose forced block leaves them a fork, and that fork's cell.
std::optional<std::pair<Position, Position>> threat_before_fork(const Game& game) {
    for (const Position threat : game.legal_moves()) {
        const Game threatened = game.with(threat);
        const std::vector<Position> blocks = Threats(threatened).wins(game.mover());
        if (blocks.size() == 1 && wins_in_one(threatened).empty() && !threatened.outcome()) {
            const Game blocked = threatened.with(blocks.front());
            if (const auto fork = blocked.outcome() ? std::nullopt : fork_for_mover(blocked)) {
                return std::pair(threat, fork->cell);
            }
        }
    }
    return std::nullopt;
}

std::string why_bad_in_a_race(const Game& after, const CellNames& names) {
    if (const auto fork = fork_for_mover(after)) {
        return (is_open_three(after, *fork) ? "It leaves an open three, which wins at "
                                            : "It allows a fork at ") +
               names.short_name(fork->cell) + ".";
    }
    const bool is_five = after.settings().is_five_in_a_row();
    if (const auto cells = threat_before_fork(after)) {
        return fmt::format("It allows a {} at {}, and after the block a fork at {}.",
                           is_five ? "four" : "threat", names.short_name(cells->first),
                           names.short_name(cells->second));
    }
    Threats threats(after);
    const Symbol own = other(after.mover());
    const bool has_counterplay = !threats.wins(own).empty() || threats.fork(own);
    const auto cell = is_five && !has_counterplay ? threats.double_three(after.mover()) : std::nullopt;
    return cell ? "It allows two open threes at " + names.short_name(*cell) + "." : "";
}

std::string why_good_in_a_race(const Game& game, Position move) {
    const Symbol own = game.mover();
    Threats before(game);
    Threats after(game.with(move));
    if (std::ranges::count(before.wins(other(own)), move) > 0) {
        return before.fork(own, {move}) ? "It blocks a win, and makes a fork." : "It blocks a win.";
    }

    if (const auto fork = before.fork(own, {move})) {
        return is_open_three(game, *fork) ? "It makes an open four." : "It makes a fork.";
    }
    if (!after.wins(own).empty()) {
        return game.settings().is_five_in_a_row() ? "It makes a four, which must be blocked."
                                                  : "It threatens to win.";
    }
    if (const auto fork = before.fork(other(own)); fork && !after.fork(other(own))) {
        return is_open_three(game, *fork) ? "It blocks an open three." : "It prevents a fork.";
    }
    if (const auto fork = after.fork(own); fork && !before.fork(own)) {
        return is_open_three(game, *fork) ? "It makes an open three." : "It threatens a fork.";
    }
    const int lines = before.open_lines(move, own);
    if (lines > 1 && game.settings().win < game.settings().size) {
        return fmt::format("It is part of {} possible rows of {}.", lines, game.settings().win);
    }
    return lines > 1 ? fmt::format("It is on {} lines that are still open to {}.", lines, name_of(own)) : "";
}

}  // namespace

std::optional<Position> missed_win(const Game& game, Position move) {
    const std::vector<Position> wins = wins_in_one(game);
    return wins.empty() || std::ranges::count(wins, move) > 0 ? std::nullopt : std::optional(wins.front());
}

std::string why_bad(const Game& game, Position move, const CellNames& names) {
    if (const auto win = missed_win(game, move)) {
        return "It misses a win at " + names.short_name(*win) + ".";
    }
    const Game after = game.with(move);
    if (after.outcome()) {
        return after.is_won_by(after.mover()) && game.traits().does_line_lose ? "It completes a line." : "";
    }
    if (const std::vector<Position> wins = wins_in_one(after); !wins.empty()) {
        return fmt::format("It lets {} win at {}.", name_of(after.mover()), names.short_name(wins.front()));
    }
    if (game.traits().has_small_boards) {
        return why_bad_on_small_boards(after);
    }
    return game.traits().is_race_to_a_line() ? why_bad_in_a_race(after, names) : "";
}

std::string why_good(const Game& game, Position move) {
    const Game after = game.with(move);
    if (after.outcome()) {
        return after.is_won_by(game.mover()) ? "It wins." : "";
    }
    if (game.traits().is_race_to_a_line()) {
        return why_good_in_a_race(game, move);
    }
    const std::string_view opponent = name_of(after.mover());
    if (!game.traits().has_small_boards) {
        const auto loses_at_once = [&](Position cell) {
            const Game next = game.with(cell);
            return next.is_won_by(next.mover()) || !wins_in_one(next).empty();
        };
        if (loses_at_once(move) || std::ranges::none_of(game.legal_moves(), loses_at_once)) {
            return "";
        }
        return game.traits().does_line_lose
                   ? "It completes no line."
                   : fmt::format("It leaves {} no win with the next move.", opponent);
    }
    if (takes_small_board(game, move)) {
        return "It takes " + small_board_name(ultimate::small_board_of(move)) + ".";
    }
    return why_bad_on_small_boards(after).empty()
               ? fmt::format("It sends {0} to {1}, which {0} can't take yet.", opponent,
                             small_board_name(ultimate::small_board_of(after.legal_moves().front())))
               : "";
}

}  // namespace ttt::client
