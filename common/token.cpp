#include "common/token.hpp"

#include "common/name.hpp"
#include "common/text.hpp"

namespace ttt {
namespace {

bool is_our_token(std::string_view text) {
    return text.size() == token_length &&
           text.find_first_not_of("0123456789abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
}

}  // namespace

MaybeError validate_password(std::string_view password) {
    const std::size_t length = decode_utf8(composed_form(password)).value_or(U"").size();
    return length >= 6 && length <= 128 ? std::nullopt
                                        : std::optional(Error{"A password has 6 to 128 characters."});
}

std::string recovery_code_of(std::string_view token) {
    if (!is_our_token(token)) {
        return printable(token);
    }
    std::string code;
    for (std::size_t start = 0; start < token.size(); start += 4) {
        code.append(start == 0 ? "" : "-").append(ascii_upper(token.substr(start, 4)));
    }
    return code;
}

Expected<std::string> parse_recovery_code(std::string_view line) {
    std::string token = ascii_lower(line);
    std::erase_if(token, [](char byte) { return byte == '-' || byte == ' '; });
    if (is_our_token(token)) {
        return token;
    }
    if (is_valid_token(line)) {
        return std::string(line);
    }
    return Error{"A recovery code has 20 letters and digits, in five groups of four."};
}

}  // namespace ttt
