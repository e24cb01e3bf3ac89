#pragma once

#include <string>
#include <vector>

#include "protocol/player.hpp"

namespace ttt {

// With a header line. No name can become a formula in a spreadsheet.
std::string players_as_csv(const std::vector<Player>& players);

}  // namespace ttt
