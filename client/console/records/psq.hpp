#pragma once

#include "client/console/records/game_record.hpp"

// The format of Piskvork and of Gomocup's archives: a header with the board's size, a line "column,row,ms"
// for each move, counting from 1, and then perhaps two names, "-1" and "result,league". The first name is
// Black, unless the header ends in 1, as Piskvork's does when its second player began. An opening takes 0 ms.
namespace ttt::client {

bool is_psq(std::string_view text);

// Returns up to `max_games` games. A file has one game, unless several files have been joined.
std::vector<GameRecord> read_psq(std::string_view text, std::size_t max_games);

// Piskvork's other format, .rec, has two names, and then the moves, counting from 0. The first name
// is Black, unless the file is named as an even game of a tournament is, such as "0104AIGo02.rec".
bool is_rec(std::string_view text);
GameRecord read_rec(std::string_view text, std::string_view file_name);

// Fails for any game but five in a row, since the format can name no other rules.
Expected<std::string> write_psq(const Replay& replay, const ReplayRound& round);

}  // namespace ttt::client
