#include "client/dialogs/input.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "common/text.hpp"

namespace ttt {
namespace {

std::vector<std::string_view> one_or_two_parts(std::string_view text) {
    const auto comma = text.find(',');
    const auto gap = comma != std::string_view::npos ? comma : text.find_first_of(" \t");
    if (gap == std::string_view::npos) {
        return {text};
    }
    return {trimmed(text.substr(0, gap)), trimmed(text.substr(gap + 1))};
}

}  // namespace

std::optional<MatchCommand> parse_command(std::string_view line) {
    const std::string word = ascii_lower(trimmed(line));
    if (word.starts_with("say ")) {
        return MatchCommand::say;
    }
    return word == "?" ? MatchCommand::help : enum_named<MatchCommand>(word);
}

bool is_yes(std::string_view line) {
    return ascii_lower(line) == "y" || ascii_lower(line) == "yes";
}

std::string chat_text(std::string_view say_line) {
    return std::string(trimmed(trimmed(say_line).substr(name_of(MatchCommand::say).size())));
}

Expected<std::vector<int>> parse_coordinates(std::string_view line, int size, int origin) {
    const std::string range = fmt::format("from {} to {}", origin, origin + size - 1);
    if (trimmed(line).empty()) {
        return Problem{fmt::format("Type a number {}, or help.", range)};
    }
    std::vector<int> coordinates;
    for (const std::string_view part : one_or_two_parts(trimmed(line))) {
        const std::string_view digits = part.substr(part.starts_with('-') ? 1 : 0);
        if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
            return Problem{fmt::format("Type a whole number {}, a row and a column, or help.", range)};
        }
        const auto number = parse_integer(part);
        if (!number || *number < origin || *number >= origin + size) {
            return Problem{fmt::format("That is off the board. Type a number {}.", range)};
        }
        coordinates.push_back(*number - origin);
    }
    return coordinates;
}

const MenuEntry* find_entry(const std::vector<MenuEntry>& entries, std::string_view line) {
    const std::string typed = ascii_lower(trimmed(line));
    for (const MenuEntry& entry : entries) {
        if (typed == entry.key || typed == entry.word) {
            return &entry;
        }
    }
    const MenuEntry* begun = nullptr;
    int begun_count = 0;
    for (const MenuEntry& entry : entries) {
        if (!entry.label.empty() && entry.word.starts_with(typed)) {
            begun = &entry;
            ++begun_count;
        }
    }
    return begun_count == 1 && !typed.empty() && !parse_integer(typed) ? begun : nullptr;
}

}  // namespace ttt
