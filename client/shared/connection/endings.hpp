#pragma once

#include <exception>
#include <stdexcept>

namespace ttt::client {

// The player is leaving: they said so, their input ended, or a signal came. Quit is not a failure.
struct Quit : std::exception {};

// The connection couldn't be made, or has ended. Another try may succeed.
struct ConnectionLost : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct NoServer : ConnectionLost {
    using ConnectionLost::ConnectionLost;
};

}  // namespace ttt::client
