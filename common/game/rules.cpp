#include "common/game/rules.hpp"

#include <algorithm>

namespace ttt {
namespace {

std::optional<Window> fillable_window(const Board& board, Symbol player, int moves) {
    return find_window(board, [&](const Window& window) { return can_fill(board, window, player, moves); });
}

}  // namespace

bool can_fill(const Board& board, const Window& window, Symbol player, int moves) {
    for (int index = 0; index < board.win_length(); ++index) {
        const Cell cell = board.at(window[index]);
        if (cell == mark_of(other(player)) || (cell == Cell::empty && --moves < 0)) {
            return false;
        }
    }
    return true;
}

int moves_left(const Board& board, Symbol player, Symbol to_move) {
    return (board.free_count() + (player == to_move ? 1 : 0)) / 2;
}

bool player_wins(const Board& board, Symbol player) {
    return fillable_window(board, player, 0).has_value();
}

bool can_player_win(const Board& board, Symbol player, Symbol to_move) {
    return fillable_window(board, player, moves_left(board, player, to_move)).has_value();
}

bool can_nobody_win(const Board& board, Symbol to_move) {
    return !can_player_win(board, Symbol::x, to_move) && !can_player_win(board, Symbol::o, to_move);
}

int longest_run_through(const Board& board, Position cell) {
    int longest = 0;
    for (const Position step : line_directions) {
        const Window line{cell, step};
        const auto reach = [&](int sign) {
            int length = 0;
            while (board.contains(line[sign * (length + 1)]) &&
                   board.at(line[sign * (length + 1)]) == board.at(cell)) {
                ++length;
            }
            return length;
        };
        longest = std::max(longest, reach(-1) + 1 + reach(1));
    }
    return longest;
}

std::optional<Symbol> check_winner(const Board& board) {
    for (const Symbol player : {Symbol::x, Symbol::o}) {
        if (player_wins(board, player)) {
            return player;
        }
    }
    return std::nullopt;
}

bool game_over(const Board& board, Symbol to_move, bool early_tie) {
    if (board.free_count() == 0 || check_winner(board)) {
        return true;
    }
    return early_tie && can_nobody_win(board, to_move);
}

std::vector<WinningPlay> check_winning_play(const Board& board) {
    std::vector<WinningPlay> plays;
    for_each_window(board, [&](const Window& window) {
        for (const Symbol player : {Symbol::x, Symbol::o}) {
            if (!can_fill(board, window, player, 1)) {
                continue;
            }
            for (int index = 0; index < board.win_length(); ++index) {
                if (board.at(window[index]) == Cell::empty) {
                    plays.push_back({player, window[index]});
                }
            }
        }
    });
    std::ranges::sort(plays);
    plays.erase(std::unique(plays.begin(), plays.end()), plays.end());
    return plays;
}

std::vector<Position> winning_line(const Board& board, Symbol player) {
    std::vector<Position> line;
    if (const auto window = fillable_window(board, player, 0)) {
        for (int index = 0; board.contains((*window)[index]) && board.at((*window)[index]) == mark_of(player);
             ++index) {
            line.push_back((*window)[index]);
        }
    }
    return line;
}

}  // namespace ttt
