#pragma once

#include <string>

#include "client/shared/pages/page_text.hpp"

// Screens as lines of text, each ended by a newline.
namespace ttt::client {

std::string board_text(const State& state, int origin, const NumberedLine& numbered = {});

// Whether the screen takes most of a terminal of 24 lines.
bool is_tall(const MatchScreen& screen);

std::string lay_out(const MenuScreen& screen);
std::string lay_out(const MatchScreen& screen);
std::string lay_out_notes(const MatchScreen& screen);
std::string lay_out(const TournamentScreen& screen);

}  // namespace ttt::client
