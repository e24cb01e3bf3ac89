#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/shared/pages/notation.hpp"
#include "protocol/history.hpp"

// A review and an analysis in words.
namespace ttt::client {

// One for each move of the round, and empty for most:
// "move 2: O at row 1, column 2 loses; a corner holds the tie. 1,2 allows a fork at 3,3"
std::vector<std::string> remarks_on(const ReplayRound& round, const CellNames& names);

// All that there is to say of the round, with the moves of `own` first.
std::vector<std::string> summary_of(const ReplayRound& round, const CellNames& names,
                                    std::optional<Symbol> own);

// The index of the side's move that lost most, proved mistakes first; or if they have none, of the other
// side's.
std::optional<std::size_t> turning_move(const ReplayRound& round, std::optional<Symbol> side);

// "It turned at move 2: O played 1,2, and 1,1 was better."
std::optional<std::string> turning_text(const ReplayRound& round, const CellNames& names);

// "a forced win", "about 62%"
std::string standing_text(double score, std::optional<Prospect> proved);

// "Likely best for X: row 8, column 8 (h8), with chances of about 62%. Line: h8 i9 j10"
std::string analysis_text(const Analysis& analysis, Symbol mover, const CellNames& names);

}  // namespace ttt::client
