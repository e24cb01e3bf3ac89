#pragma once

#include <sys/ioctl.h>

namespace ttt::client {

struct WindowSize {
    int height = 0;
    int width = 0;
};

// `otherwise` stands in for whatever the descriptor doesn't know.
inline WindowSize window_size(int descriptor, WindowSize otherwise = {.height = 24, .width = 80}) {
    winsize size{};
    ::ioctl(descriptor, TIOCGWINSZ, &size);
    return {size.ws_row > 0 ? size.ws_row : otherwise.height,
            size.ws_col > 0 ? size.ws_col : otherwise.width};
}

}  // namespace ttt::client
