#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/model/screens.hpp"

// Puts states into words. `me` is the signed-in player's name.
namespace ttt {

// "1 round", "3 rounds"
std::string counted(std::int64_t count, std::string_view noun);

// "1:58"
std::string clock_text(int milliseconds);

bool is_my_turn(const State& state, const std::string& me);

// `before` is the state that was shown last, if it was of this match.
MatchScreen match_screen(const State* before, const State& state, const std::string& me, int origin);

// How the round ended and, if there is more to say, the match.
std::vector<std::string> result_lines(const State& state);

// What becomes of the match if the player leaves now.
std::string farewell(const State& state, int grace_seconds);

}  // namespace ttt
