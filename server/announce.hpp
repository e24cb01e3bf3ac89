#pragma once

#include <cstdint>
#include <string>

namespace ttt {

// Prints the `listening on` line that scripts wait for, and logs the command that friends should run.
// `address` is numeric, and is "::" or "0.0.0.0" for every interface.
void announce(const std::string& address, std::uint16_t port, bool tls);

}  // namespace ttt
