#include "client/shared/pages/notation.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>

#include <fmt/core.h>

#include "common/name.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

std::vector<std::string> one_or_two_numbers(const std::string& text, int size, int origin) {
    if (has_column_letters(size) && text.front() >= 'a' && text.front() <= 'z' && is_digits(text.substr(1))) {
        return {text.substr(1), std::to_string(text.front() - 'a' + origin)};
    }
    const auto comma = text.find(',');
    const auto gap = comma != std::string::npos ? comma : text.find_first_of(" \t");
    if (gap == std::string::npos) {
        return {text};
    }
    return {std::string(trimmed(text.substr(0, gap))), std::string(trimmed(text.substr(gap + 1)))};
}

// A number of units, which may have a fraction, as milliseconds.
std::optional<int> parse_ms(std::string_view text, int unit_ms, int lowest, int highest) {
    text = trimmed(text);
    double units = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), units, std::chars_format::fixed);
    const double ms = std::round(units * unit_ms);
    const bool is_valid = error == std::errc() && end == text.end() && ms >= lowest && ms <= highest;
    return is_valid ? std::optional(static_cast<int>(ms)) : std::nullopt;
}

}  // namespace

std::string plain_form(std::string_view line) {
    return ascii_lower(trimmed(visible_form(line)));
}

std::pair<std::string, std::string> split_word(std::string_view line) {
    line = trimmed(line);
    const std::size_t space = std::min(line.find(' '), line.size());
    return {std::string(line.substr(0, space)), std::string(trimmed(line.substr(space)))};
}

std::string cell_name(Position cell, int size, int origin) {
    return has_column_letters(size) ? fmt::format("{}{}", column_letter(cell.col), cell.row + origin)
                                    : fmt::format("{},{}", cell.row + origin, cell.col + origin);
}

std::string CellNames::list(const Opening& opening) const {
    std::string text;
    for (const Position cell : opening) {
        text += (text.empty() ? "" : " ") + short_name(cell);
    }
    return text;
}

std::string CellNames::short_name(Position cell) const {
    return has_stones(settings) ? cell_name(cell, settings.size, wording.origin) : in_note(cell);
}

std::string CellNames::in_note(Position cell) const {
    return wording.is_full_screen && has_stones(settings)
               ? cell_name(cell, settings.size, wording.origin)
               : fmt::format("{},{}", cell.row + wording.origin, cell.col + wording.origin);
}

std::string CellNames::in_sentence(Position cell) const {
    return wording.is_full_screen
               ? in_note(cell)
               : fmt::format("row {}, column {}", cell.row + wording.origin, cell.col + wording.origin);
}

std::string CellNames::tag(Position cell) const {
    return has_column_letters(settings.size) && !wording.is_full_screen
               ? " (" + cell_name(cell, settings.size, wording.origin) + ")"
               : "";
}

std::string CellNames::example_opening() const {
    const int middle = settings.size / 2;
    return list({{middle, middle}, {middle + 1, middle + 1}});
}

Expected<std::vector<int>> parse_coordinates(std::string_view line, int size, int origin) {
    const std::string text = plain_form(line);
    const std::string range = fmt::format("from {} to {}", origin, origin + size - 1);
    if (text.empty()) {
        return Error{fmt::format("Type a number {}, or help.", range)};
    }
    std::vector<int> coordinates;
    for (const std::string& part : one_or_two_numbers(text, size, origin)) {
        if (!is_digits(part.substr(part.starts_with('-') ? 1 : 0))) {
            return Error{fmt::format("Type a whole number {}, a row and a column{}, or help.", range,
                                     has_column_letters(size) ? ", a cell such as d4" : "")};
        }
        const auto number = parse_integer(part);
        if (!number || *number < origin || *number >= origin + size) {
            return Error{fmt::format("That is off the board. Type a number {}.", range)};
        }
        coordinates.push_back(*number - origin);
    }
    return coordinates;
}

std::optional<Variant> parse_variant(std::string_view word) {
    for (const Variant variant : enum_values<Variant>()) {
        if (const char* spelling = traits_of(variant).other_spelling;
            spelling != nullptr && name_key(word) == spelling) {
            return variant;
        }
    }
    return enum_named<Variant>(plain_form(word));
}

Expected<Opening> parse_opening(std::string_view line, const Settings& settings, int origin, int longest) {
    Opening opening;
    std::istringstream words(plain_form(line));
    for (std::string word; words >> word;) {
        const auto numbers = parse_coordinates(word, settings.size, origin);
        if (!numbers || numbers->size() != 2) {
            return Error{fmt::format("{0} isn't a cell of the {1}x{1} board. Write them as in: {2}",
                                     printable(word), settings.size,
                                     CellNames{settings, {origin}}.example_opening())};
        }
        opening.push_back({numbers->front(), numbers->back()});
    }
    if (auto error = validate(Openings{opening}, settings, longest)) {
        return std::move(*error);
    }
    return opening;
}

Expected<RequestedSettings> with_clock(RequestedSettings requested, std::string_view line) {
    constexpr std::string_view each_move = "/move";
    const std::string text = plain_form(line);
    requested.clock_ms = requested.increment_ms = std::nullopt;
    requested.move_seconds = 0;
    if (text == "none") {
        return requested;
    }
    if (text.ends_with(each_move)) {
        const int seconds = parse_integer(text.substr(0, text.size() - each_move.size())).value_or(0);
        if (seconds < 1 || seconds > max_move_seconds) {
            return Error{"The time for a move is 1 to 3600 seconds, as in 30/move."};
        }
        requested.move_seconds = seconds;
        requested.clock_ms = 0;
        return requested;
    }
    const auto plus = text.find('+');
    requested.clock_ms = parse_ms(text.substr(0, plus), 60'000, min_clock_ms, max_clock_ms);
    requested.increment_ms =
        plus == std::string::npos ? 0 : parse_ms(text.substr(plus + 1), 1000, 0, max_increment_ms);
    if (!requested.clock_ms || !requested.increment_ms) {
        return Error{
            "A clock is minutes + seconds added for each move, from 0.01+0 to 180+180; or 30/move; or none."};
    }
    return requested;
}

std::string clock_name(int clock_ms, int increment_ms) {
    return fmt::format("{:.4g}+{:.4g}", clock_ms / 60'000.0, increment_ms / 1000.0);
}

}  // namespace ttt::client
