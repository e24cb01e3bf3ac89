#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/shared/columns.hpp"
#include "client/shared/pages/screens.hpp"
#include "common/game/board.hpp"

namespace ttt::client {

struct Style {
    enum class Ink : std::uint8_t { plain, x, o, good, bad };

    Ink ink = Ink::plain;
    bool bold = false;
    bool dim = false;
    bool reverse = false;
};

inline constexpr Style bold{.bold = true};
inline constexpr Style dim{.dim = true};
inline constexpr Style key_style{.ink = Style::Ink::x, .bold = true};

constexpr Style style_of_mark(char mark) {
    return mark == '*' ? dim : Style{mark == 'X' ? Style::Ink::x : Style::Ink::o, true};
}

struct StyledText {
    std::string text;
    Style style;
};

std::vector<StyledText> wrapped_texts(std::span<const StyledText> texts, int width);

struct Area {
    int top = 0;
    int left = 0;
    int height = 0;
    int width = 0;

    int bottom() const { return top + height; }
    int right() const { return left + width; }
    bool contains(Position at) const {
        return at.row >= top && at.row < bottom() && at.col >= left && at.col < right();
    }
};

// One frame as plain data, which can be laid out and tested without a terminal.
struct Picture {
    struct Span {
        Position at;
        std::string text;
        Style style;
    };

    // A click in the area carries out the action.
    struct Target {
        Area area;
        Action action;
    };

    Area window;
    bool has_unicode = true;
    std::vector<Span> spans;
    std::vector<Target> targets;
    std::optional<Position> caret;  // only where something can be typed
    bool is_too_small = false;
    bool shows_result_keys = false;
    bool shows_chat = false;
    int max_scroll = 0;

    // Writes what fits in the area, at a place counted from its top left. Gives the column after it.
    int put(const Area& area, Position at, std::string_view text, Style style = {});

    // The text, cut short with a mark if it takes more than `width` columns.
    std::string fitted(std::string_view text, int width) const;

    // One cell of a graph, for a height from 0 to 1.
    const char* bar(double height) const;

    const char* glyph(const char* unicode, const char* ascii) const { return has_unicode ? unicode : ascii; }
};

}  // namespace ttt::client
