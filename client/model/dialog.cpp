#include "client/model/dialog.hpp"

#include <fmt/core.h>

#include "client/endings.hpp"
#include "client/model/input.hpp"
#include "common/text.hpp"

namespace ttt {

namespace {

std::string unless_quit(std::string line) {
    if (parse_command(line) == MatchCommand::quit) {
        throw Quit();
    }
    return line;
}

}  // namespace

std::string ask_text(Session& session, const std::string& question) {
    return ask_text_until(session, {question}, never).value_or("");
}

std::optional<std::string> ask_text_until(Session& session, const Prompt& prompt, Instant deadline) {
    const auto line = session.answer(prompt, deadline);
    return line ? std::optional(unless_quit(*line)) : std::nullopt;
}

std::string choose(Session& session, const MenuScreen& menu, const std::string& usual) {
    session.view().show(menu);
    return ask_choice(session, menu.entries, usual,
                      {fmt::format("Choose [{}]", usual), Prompt::Kind::choice});
}

std::string ask_choice(Session& session, const std::vector<MenuEntry>& entries, const std::string& usual,
                       const Prompt& prompt, const std::function<bool(const Message&)>& on_event) {
    while (true) {
        const auto line = on_event ? session.answer_or_event(prompt) : session.answer(prompt);
        if (!line) {
            if (const auto event = session.take_event(); event && on_event(*event)) {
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
        session.view().tell(fmt::format("Type one of the choices, such as {} or {}.", entries.front().key,
                                        entries.front().word));
    }
}

int ask_number(Session& session, const std::string& what, int lowest, int highest, int usual) {
    while (true) {
        const std::string line =
            ask_text(session, fmt::format("{} ({}-{}) [{}]", what, lowest, highest, usual));
        const auto number = line.empty() ? usual : parse_integer(line);
        if (number && *number >= lowest && *number <= highest) {
            return *number;
        }
        session.view().tell(fmt::format("Type a whole number from {} to {}.", lowest, highest));
    }
}

bool confirm(Session& session, const std::string& question) {
    while (true) {
        const std::string line = ascii_lower(ask_text(session, question + " (yes or no) [no]"));
        if (line == "y" || line == "yes") {
            return true;
        }
        if (line.empty() || line == "n" || line == "no") {
            return false;
        }
        session.view().tell("Type yes or no.");
    }
}

}  // namespace ttt
