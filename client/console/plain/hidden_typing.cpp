#include <unistd.h>

#include "client/console/plain/plain_view.hpp"

namespace ttt::client {

HiddenTyping::HiddenTyping() {
    ::tcgetattr(STDIN_FILENO, &found_);
    renew();
}

HiddenTyping::~HiddenTyping() {
    ::tcsetattr(STDIN_FILENO, TCSANOW, &found_);
}

void HiddenTyping::renew() const {
    termios silent = found_;
    silent.c_lflag = (silent.c_lflag & ~static_cast<tcflag_t>(ECHO)) | ECHONL;
    ::tcsetattr(STDIN_FILENO, TCSANOW, &silent);
}

}  // namespace ttt::client
