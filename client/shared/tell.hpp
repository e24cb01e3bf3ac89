#pragma once

#include <functional>
#include <string>

namespace ttt::client {

// Passes a notice on to the user.
using Tell = std::function<void(const std::string& notice)>;

}  // namespace ttt::client
