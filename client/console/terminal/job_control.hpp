#pragma once

#include <functional>

namespace ttt::client {

// While this object exists, Ctrl-Z only ends the client's wait, so that the terminal can be restored first.
class JobControl {
public:
    JobControl();
    JobControl(const JobControl&) = delete;
    JobControl& operator=(const JobControl&) = delete;
    ~JobControl();

    // After Ctrl-Z, calls `give_terminal_back` and stops the process until it is continued. True if it did.
    static bool suspend_if_asked(const std::function<void()>& give_terminal_back);
};

}  // namespace ttt::client
