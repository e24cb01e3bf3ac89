#pragma once

#include <optional>
#include <string>

#include "common/time.hpp"
#include "protocol/match.hpp"

// The time that is left, as players see it. `elapsed` is the time since the state came.
namespace ttt::client {

// Below this a running clock shows tenths.
inline constexpr int tenths_from_ms = 10'000;

// "1:58"
std::string clock_text(int milliseconds);

// "1:58", "0:09.4"
std::string running_clock_text(int milliseconds);

// What is left of `milliseconds` after that long.
int countdown(int milliseconds, Duration elapsed);

// In a tournament that is held, the clock stands still while the mover is away.
bool is_clock_running(const State& state);

// The time left on the player's clock, or of the limit for each move if there is no clock.
std::optional<int> time_left(const State& state, const SeatState& player, Duration elapsed);

// The time left at which a player is warned.
int low_time_ms(const Settings& settings);

}  // namespace ttt::client
