#pragma once

#include <optional>

#include <sys/ioctl.h>

namespace ttt {

struct WindowSize {
    int height = 0;
    int width = 0;
};

// Nothing unless the descriptor is a terminal that knows its size.
inline std::optional<WindowSize> window_size(int descriptor) {
    winsize size{};
    const bool is_known = ::ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0;
    return is_known ? std::optional(WindowSize{size.ws_row, size.ws_col}) : std::nullopt;
}

}  // namespace ttt
