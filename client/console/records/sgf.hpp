#pragma once

#include "client/console/records/game_record.hpp"

// The Smart Game Format, version 4, whose game number 4 is Gomoku.
namespace ttt::client {

inline constexpr int max_sgf_nesting = 1000;

// Returns the charset that the file names. Empty for none, for "ANSI" (whatever the writer's Windows used),
// and for UTF-8, which needs no name and which an editor may since have converted.
std::string sgf_charset(std::string_view bytes);

// Whether a value seems to run on past its end, as when the second byte of a character is read as a
// backslash.
bool has_lost_bracket(std::string_view text);

// The main line of each game, up to that many games.
std::vector<GameRecord> read_sgf(std::string_view text, std::size_t max_games);

// Whoever moved first is Black.
std::string write_sgf(const Replay& replay, const ReplayRound& round);

}  // namespace ttt::client
