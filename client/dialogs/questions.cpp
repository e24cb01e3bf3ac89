#include "client/dialogs/questions.hpp"

#include <fmt/core.h>

#include "client/connection/endings.hpp"
#include "client/dialogs/input.hpp"
#include "common/text.hpp"

namespace ttt {

namespace {

std::string unless_quit(std::string line) {
    if (parse_command(line) == MatchCommand::quit) {
        throw Quit();
    }
    return line;
}

std::string unless_cancel(std::string line) {
    if (ascii_lower(line) == "cancel") {
        throw Cancelled();
    }
    return line;
}

}  // namespace

std::string ask_text(Console& console, const std::string& question) {
    return ask_text_until(console, {question}, never).value_or("");
}

std::optional<std::string> ask_text_until(Console& console, const Prompt& prompt, Instant deadline) {
    const auto line = console.answer(prompt, deadline);
    return line ? std::optional(unless_quit(*line)) : std::nullopt;
}

std::string ask_or_cancel(Console& console, const std::string& question) {
    return unless_cancel(
        ask_text_until(console, {.question = question, .escape = "cancel"}, never).value_or(""));
}

std::string choose(Console& console, MenuScreen menu, const std::string& usual) {
    console.view().show(menu);
    menu.entries.push_back({"cancel", "cancel"});
    return unless_cancel(ask_choice(
        console, menu.entries, usual,
        {.question = fmt::format("Choose [{}]", usual), .kind = Prompt::Kind::choice, .escape = "cancel"}));
}

std::string ask_choice(Console& console, const std::vector<MenuEntry>& entries, const std::string& usual,
                       const Prompt& prompt, const std::function<bool(const Message&)>& on_event) {
    while (true) {
        const auto line = on_event ? console.answer_or_event(prompt) : console.answer(prompt);
        if (!line) {
            if (const auto event = console.session().take_event(); event && on_event(*event)) {
                return {};
            }
            continue;
        }
        if (unless_quit(*line).empty()) {
            return usual;
        }
        if (const MenuEntry* entry = find_entry(entries, *line)) {
            return entry->word;
        }
        console.view().tell(fmt::format("Type one of the choices, such as {} or {}.", entries.front().key,
                                        entries.front().word));
    }
}

int ask_number(Console& console, const std::string& what, int lowest, int highest, int usual) {
    while (true) {
        const std::string line =
            ask_or_cancel(console, fmt::format("{} ({}-{}) [{}]", what, lowest, highest, usual));
        const auto number = line.empty() ? usual : parse_integer(line);
        if (number && *number >= lowest && *number <= highest) {
            return *number;
        }
        console.view().tell(fmt::format("Type a whole number from {} to {}.", lowest, highest));
    }
}

bool confirm(Console& console, const std::string& question) {
    while (true) {
        const std::string line = ascii_lower(ask_text(console, question + " (yes or no) [no]"));
        if (is_yes(line)) {
            return true;
        }
        if (line.empty() || line == "n" || line == "no") {
            return false;
        }
        console.view().tell("Type yes or no.");
    }
}

}  // namespace ttt
