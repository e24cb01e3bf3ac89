#include "client/console/dialogs/console/questions.hpp"
#include "common/text.hpp"

namespace ttt::client {

std::optional<Command> parse_command(std::string_view line) {
    if (ascii_lower(trimmed(line)).starts_with("say ")) {
        return Command::say;
    }
    const std::string word = plain_form(line);
    if (word == "back" || word == "stop") {
        return Command::cancel;
    }
    return word == "?" ? Command::help : enum_named<Command>(word);
}

bool is_yes(std::string_view line) {
    return plain_form(line) == "y" || plain_form(line) == "yes";
}

const MenuEntry* find_entry(const std::vector<MenuEntry>& entries, std::string_view line) {
    const std::string typed = plain_form(line);
    for (const MenuEntry& entry : entries) {
        if ((typed == entry.key && !typed.empty()) || typed == entry.word) {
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

}  // namespace ttt::client
