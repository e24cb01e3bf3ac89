#pragma once

#include <string>

namespace ttt::gateway {

// A line on standard error, with the time. It is made printable, and is dropped if nobody is reading.
void log_line(const std::string& text);

}  // namespace ttt::gateway
