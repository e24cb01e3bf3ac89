#include "client/screen/picture.hpp"

#include <algorithm>

#include "common/text.hpp"

namespace ttt {
namespace {

bool continues_code_point(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

std::string_view first_code_point(std::string_view text) {
    std::size_t length = 1;
    while (length < text.size() && continues_code_point(text[length])) {
        ++length;
    }
    return text.substr(0, length);
}

// A question mark for each column, so that what follows stays in line.
std::string in_ascii(std::string_view text) {
    std::string ascii;
    while (!text.empty()) {
        const std::string_view code_point = first_code_point(text);
        ascii += code_point.size() == 1 ? std::string(code_point) : repeated("?", display_width(code_point));
        text.remove_prefix(code_point.size());
    }
    return ascii;
}

}  // namespace

int Picture::put(const Area& area, Position at, std::string_view text, Style style) {
    const std::string_view shown = head_of(text, area.width - at.col);
    if (at.row >= 0 && at.row < area.height && !shown.empty()) {
        spans.push_back({{area.top + at.row, area.left + at.col},
                         has_unicode ? std::string(shown) : in_ascii(shown),
                         style});
    }
    return at.col + display_width(shown);
}

std::string Picture::fitted(std::string_view text, int width) const {
    return display_width(text) <= width ? std::string(text)
                                        : std::string(head_of(text, width - 1)) + glyph("…", "~");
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

}  // namespace ttt
