#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/error.hpp"

namespace ttt {

// The code points of valid UTF-8.
std::optional<std::u32string> decode_utf8(std::string_view text);

void append_utf8(std::string& text, char32_t code_point);

// An invalid byte counts as one code point.
std::string first_code_points(std::string_view text, int count);

// The text if it has at most that many code points, and else its first words and "...".
std::string shortened(std::string_view text, int count);

// Whether a terminal or a log viewer might act on the code point rather than show it: controls, line
// separators and bidirectional controls.
bool is_control(char32_t code_point);

// The text with every control and every invalid byte replaced by U+FFFD.
std::string printable(std::string_view text);

bool is_printable(std::string_view text);

// The start of any bytes, printable and in quotes, for a message.
std::string excerpt(std::string_view text);

// Checks a line that one person writes for others to read. `what` begins the error, as "A title" does.
MaybeError validate_line(std::string_view what, std::string_view line, std::size_t max_code_points);

// How many terminal columns the text takes.
int display_width(std::string_view text);

// Whether the text is one or more digits, and nothing else.
bool is_digits(std::string_view text);

// A whole number in decimal, with nothing around it. Nothing if it doesn't fit an int.
std::optional<int> parse_integer(std::string_view text);

std::string_view trimmed(std::string_view text);
std::string ascii_lower(std::string_view text);
std::string ascii_upper(std::string_view text);

}  // namespace ttt
