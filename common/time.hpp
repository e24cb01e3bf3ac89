#pragma once

#include <chrono>

namespace ttt {

using SteadyClock = std::chrono::steady_clock;
using Duration = SteadyClock::duration;
using Instant = SteadyClock::time_point;

inline constexpr Instant never = Instant::max();

// Rounded up, so that whoever waits this long has waited enough.
constexpr int whole_ms(Duration duration) {
    return static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(duration).count());
}

}  // namespace ttt
