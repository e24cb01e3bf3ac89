#include "client/console/terminal/job_control.hpp"

#include <csignal>
#include <tuple>

namespace ttt::client {
namespace {

volatile std::sig_atomic_t is_asked_to_suspend = 0;

void ask_to_suspend(int /*signal*/) {
    is_asked_to_suspend = 1;
    std::ignore = std::raise(SIGWINCH);  // the signal ends the client's wait
}

void mask_background_output(int how) {
    sigset_t signals;
    ::sigemptyset(&signals);
    ::sigaddset(&signals, SIGTTOU);
    ::pthread_sigmask(how, &signals, nullptr);
}

}  // namespace

JobControl::JobControl() {
    std::ignore = std::signal(SIGTSTP, ask_to_suspend);
}

JobControl::~JobControl() {
    std::ignore = std::signal(SIGTSTP, SIG_DFL);
}

bool JobControl::suspend_if_asked(const std::function<void()>& give_terminal_back) {
    if (is_asked_to_suspend == 0) {
        return false;
    }
    is_asked_to_suspend = 0;
    // If a parent script stopped first, the shell has the terminal already. SIGTTOU would then stop us here,
    // and `fg` would only bring us to the stop below.
    mask_background_output(SIG_BLOCK);
    give_terminal_back();
    mask_background_output(SIG_UNBLOCK);
    std::ignore = std::signal(SIGTSTP, SIG_DFL);
    std::ignore = std::raise(SIGTSTP);
    std::ignore = std::signal(SIGTSTP, ask_to_suspend);
    return true;
}

}  // namespace ttt::client
