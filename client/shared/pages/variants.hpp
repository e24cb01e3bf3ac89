#pragma once

#include <array>
#include <string>

#include "protocol/match.hpp"

// What there is to say and to show of a variant, in either view.
namespace ttt::client {

// "the top left board"
std::string small_board_name(Position board);

bool has_open_small_board(const State& state);

// "the top left board" or "any open board", for a state that `has_open_small_board`.
std::string where_to_play(const State& state);

// Whether the legal moves are in more than one small board.
bool is_free_move(const std::vector<Position>& legal);

// ": the top left board" or ": 1,2 will vanish", to follow whose turn it is. Often empty.
std::string turn_detail(const State& state, int origin);

// ", and won the top left board", to follow the last move. Often empty.
std::string move_detail(const State& state);

// Why a round was tied by the rules.
std::string why_tied(const State& state, Reason reason);

// "Three boards in a line: top left, centre, bottom right. ", to come before who has won. Often empty.
std::string why_won(const State& state, Symbol winner);

// Both functions give a reason only where it says more than the server's error would.
std::optional<std::string> why_not_in_row(const State& state, int row);
std::optional<std::string> why_not_at(const State& state, Position cell);

// The board's mark; but an empty cell that may not be taken is a dot, and a fading mark is in lower case.
char shown_mark(const State& state, Position cell);

// What stands for a won small board: three lines of five columns.
std::array<const char*, 3> big_mark(char winner);

// The small boards that this legal move would send the opponent to.
std::vector<Position> small_boards_after(const State& state, Position cell);

}  // namespace ttt::client
