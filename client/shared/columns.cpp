#include "client/shared/columns.hpp"

#include <algorithm>

#include "common/text.hpp"

namespace ttt::client {
namespace {

bool continues_code_point(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

}  // namespace

std::string_view first_code_point(std::string_view text) {
    std::size_t length = 1;
    while (length < text.size() && continues_code_point(text[length])) {
        ++length;
    }
    return text.substr(0, length);
}

std::string_view head_of(std::string_view text, int width) {
    std::size_t length = 0;
    while (length < text.size()) {
        const std::string_view code_point = first_code_point(text.substr(length));
        width -= display_width(code_point);
        if (width < 0) {
            break;
        }
        length += code_point.size();
    }
    return text.substr(0, length);
}

std::string_view tail_of(std::string_view text, int width) {
    for (int excess = display_width(text) - width; excess > 0 && !text.empty();) {
        const std::string_view code_point = first_code_point(text);
        excess -= display_width(code_point);
        text.remove_prefix(code_point.size());
    }
    return text;
}

std::vector<std::string> wrapped(std::string_view text, int width) {
    std::vector<std::string> lines;
    while (!text.empty() || lines.empty()) {
        std::string_view line = head_of(text, std::max(width, 2));
        const auto space = text.substr(0, line.size() + 1).rfind(' ');
        if (line.size() < text.size() && space != std::string_view::npos && space > 0) {
            line = text.substr(0, space);
        }
        lines.emplace_back(line);
        text.remove_prefix(line.size());
        text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    }
    return lines;
}

std::string_view without_last_character(std::string_view text) {
    std::size_t length = text.size();
    while (length > 0) {
        --length;
        if (!continues_code_point(text[length]) && display_width(text.substr(length)) > 0) {
            break;
        }
    }
    return text.substr(0, length);
}

std::string repeated(std::string_view text, int count) {
    std::string result;
    for (; count > 0; --count) {
        result += text;
    }
    return result;
}

std::string_view first_character(std::string_view text) {
    return text.empty() ? text : head_of(text, display_width(first_code_point(text)));
}

}  // namespace ttt::client
