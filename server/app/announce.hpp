#pragma once

#include <optional>

#include "common/system/address.hpp"

namespace ttt {

// Prints the `listening on` and `metrics on` lines that scripts wait for, and logs the command that friends
// should run. The host of `bound` is numeric, and is "::" or "0.0.0.0" for every interface.
void announce(const Address& bound, const std::optional<Address>& public_address,
              const std::optional<Address>& metrics);

}  // namespace ttt
