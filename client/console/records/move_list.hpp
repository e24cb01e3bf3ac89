#pragma once

#include "client/console/records/game_record.hpp"

// Games as lists of cells: "h8 i9 h10", or "h8i9h10". PlayOK's export puts tags such as [Black "Ada"] before
// each, numbers the moves, and ends with a result such as 1-0.
namespace ttt::client {

// Whether the text begins with a tag or a cell.
bool is_move_list(std::string_view text);

// Returns up to `max_games` games. A game ends at its result, at an empty line, or in a file of one game a
// line with its line.
std::vector<GameRecord> read_move_lists(std::string_view text, std::size_t max_games);

}  // namespace ttt::client
