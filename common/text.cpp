#include "common/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <utf8proc.h>

namespace ttt {
namespace {

// Calls `visit` with each code point and its bytes; an invalid byte comes with no code point.
void for_each_code_point(std::string_view text, auto visit) {
    while (!text.empty()) {
        utf8proc_int32_t code_point = 0;
        const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             std::ssize(text), &code_point);
        const std::string_view bytes = text.substr(0, length > 0 ? length : 1);
        visit(length > 0 ? std::optional<char32_t>(code_point) : std::nullopt, bytes);
        text.remove_prefix(bytes.size());
    }
}

std::string with_letters_moved(std::string_view text, char from_a, char to_a) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= from_a && letter <= from_a + ('z' - 'a')) {
            letter = static_cast<char>(letter - from_a + to_a);
        }
    }
    return result;
}

}  // namespace

std::optional<std::u32string> decode_utf8(std::string_view text) {
    std::u32string decoded;
    bool valid = true;
    for_each_code_point(text, [&](std::optional<char32_t> code_point, std::string_view) {
        valid = valid && code_point;
        decoded += code_point.value_or(0);
    });
    return valid ? std::optional(decoded) : std::nullopt;
}

bool is_control(char32_t code_point) {
    const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(code_point));
    if (category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
        category == UTF8PROC_CATEGORY_ZP) {
        return true;
    }
    // Unicode's Bidi_Control property. Other format characters join emoji and Indic letters, and stay.
    return code_point == 0x061C || code_point == 0x200E || code_point == 0x200F ||
           (code_point >= 0x202A && code_point <= 0x202E) || (code_point >= 0x2066 && code_point <= 0x2069);
}

std::string printable(std::string_view text) {
    std::string result;
    for_each_code_point(text, [&](std::optional<char32_t> code_point, std::string_view bytes) {
        result += code_point && !is_control(*code_point) ? bytes : "\uFFFD";
    });
    return result;
}

bool is_printable(std::string_view text) {
    return std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; }) ||
           printable(text) == text;
}

void append_utf8(std::string& text, char32_t code_point) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), bytes.data());
    text.append(bytes.begin(), bytes.begin() + length);
}

std::string first_code_points(std::string_view text, int count) {
    std::string start;
    for_each_code_point(
        text, [&](std::optional<char32_t>, std::string_view bytes) { start += count-- > 0 ? bytes : ""; });
    return start;
}

std::string shortened(std::string_view text, int count) {
    if (first_code_points(text, count).size() == text.size()) {
        return std::string(text);
    }
    const std::size_t room = first_code_points(text, count - 3).size();
    return std::string(text.substr(0, std::min(text.rfind(' ', room), room))) + "...";
}

std::string excerpt(std::string_view text) {
    const std::string start = first_code_points(text, 60);
    return '"' + printable(start) + (start.size() < text.size() ? "...\"" : "\"");
}

bool is_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

MaybeError validate_line(std::string_view what, std::string_view line, std::size_t max_code_points) {
    const std::u32string text = decode_utf8(line).value_or(U"");
    if (text.empty() || text.size() > max_code_points || std::ranges::any_of(text, is_control)) {
        return Error{std::string(what) + " has 1 to " + std::to_string(max_code_points) +
                     " characters, and no control characters."};
    }
    return std::nullopt;
}

int display_width(std::string_view text) {
    int width = 0;
    for_each_code_point(text, [&](std::optional<char32_t> code_point, std::string_view) {
        const auto code = static_cast<utf8proc_int32_t>(code_point.value_or(U'\uFFFD'));
        // utf8proc gives spacing marks, such as Hindi vowel signs, no width. Terminals give them a column.
        width += utf8proc_category(code) == UTF8PROC_CATEGORY_MC ? 1 : utf8proc_charwidth(code);
    });
    return width;
}

std::optional<int> parse_integer(std::string_view text) {
    int number = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const auto first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string ascii_lower(std::string_view text) {
    return with_letters_moved(text, 'A', 'a');
}

std::string ascii_upper(std::string_view text) {
    return with_letters_moved(text, 'a', 'A');
}

}  // namespace ttt
