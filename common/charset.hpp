#pragma once

#include <string>
#include <string_view>

#include "common/error.hpp"

namespace ttt {

// Bytes from outside as UTF-8, with LF line ends and no byte-order marks. uchardet finds the charset if none
// is given, and iconv converts. What isn't in the charset becomes U+FFFD. It fails only for a charset that
// iconv lacks, and so never for "UTF-8".
Expected<std::string> decode_text(std::string_view bytes, std::string_view charset = {});

}  // namespace ttt
