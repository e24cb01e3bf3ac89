#pragma once

#include "protocol/codec.hpp"

namespace ttt {

// A short cut past the JSON library, for what nearly every request is: a flat object of small integers, ASCII
// strings without escapes, true, false and null. It gives what the library's tree would give, or else
// nothing. It checks the fields' types, but not their rules.
//
// Without it a move takes 12% more of the server's CPU. docs/performance.md has the method.
std::optional<DecodedRequest> read_simple_request(std::string_view line);

}  // namespace ttt
