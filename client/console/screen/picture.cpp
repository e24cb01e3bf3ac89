#include "client/console/screen/picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "common/text.hpp"

namespace ttt::client {
namespace {

// The signs in our own texts have stand-ins. Any other non-ASCII character becomes a question mark for each
// of its columns, so that the text stays aligned.
std::string in_ascii(std::string_view text) {
    static const std::map<std::string_view, char> stand_ins{{"×", 'x'}, {"·", '-'}, {"‹", '<'}, {"›", '>'}};
    std::string ascii;
    while (!text.empty()) {
        const std::string_view code_point = first_code_point(text);
        if (const auto stand_in = stand_ins.find(code_point); stand_in != stand_ins.end()) {
            ascii += stand_in->second;
        } else {
            ascii +=
                code_point.size() == 1 ? std::string(code_point) : repeated("?", display_width(code_point));
        }
        text.remove_prefix(code_point.size());
    }
    return ascii;
}

}  // namespace

std::vector<StyledText> wrapped_texts(std::span<const StyledText> texts, int width) {
    std::vector<StyledText> lines;
    for (const auto& [text, style] : texts) {
        for (std::string& line : wrapped(text, width)) {
            lines.push_back({std::move(line), style});
        }
    }
    return lines;
}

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

const char* Picture::bar(double height) const {
    static constexpr std::array blocks{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    static constexpr std::array strokes{"_", "_", ".", ".", "-", "-", "^", "^"};
    const auto step = std::isfinite(height) ? std::lround(std::clamp(height, 0.0, 1.0) * 7) : 3;
    return glyph(blocks.at(step), strokes.at(step));
}

}  // namespace ttt::client
