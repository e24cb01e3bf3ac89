#pragma once

#include <termios.h>

namespace ttt::client {

// While one exists, a terminal that edits the line itself shows nothing of it but its end.
class HiddenTyping {
public:
    HiddenTyping();
    HiddenTyping(const HiddenTyping&) = delete;
    HiddenTyping& operator=(const HiddenTyping&) = delete;
    ~HiddenTyping();

    // Call before every wait: a shell turns the echo back on while we are stopped.
    void renew() const;

private:
    termios found_{};
};

}  // namespace ttt::client
