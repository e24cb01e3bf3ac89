#pragma once

#include <map>
#include <string>
#include <string_view>

#include "common/error.hpp"

namespace ttt {

// Lines of `key = value`. `#` begins a comment at the start of a line, or after a space and
// outside quotes. Keys come back in lower case with dashes.
Expected<std::map<std::string, std::string>> parse_settings_file(std::string_view bytes);

}  // namespace ttt
