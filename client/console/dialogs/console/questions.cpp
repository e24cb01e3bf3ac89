#include "client/console/dialogs/console/questions.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "client/shared/connection/endings.hpp"
#include "common/text.hpp"

namespace ttt::client {

void decline_challenge(Console& console) {
    if (console.notifications().challenge() != nullptr) {
        const Challenge challenge = *console.notifications().challenge();
        console.notifications().forget_challenge(challenge.code);
        console.notifications().take_ambiguity();
        console.session().send_once(request::Decline{challenge.code});
        console.view().tell("You have declined " + challenge.name + "'s challenge.");
    }
}

bool obey_anywhere(Console& console, const std::string& line) {
    const auto command = parse_command(line);
    if (const Challenge* challenge = console.notifications().challenge()) {
        if (plain_form(line) == "accept") {
            throw ChallengeAccepted(*challenge);
        }
        if (command == Command::decline) {
            decline_challenge(console);
            return true;
        }
    }
    if (command == Command::quit) {
        throw Quit();
    }
    if (command == Command::cancel) {
        throw Cancelled();
    }
    if (command == Command::help) {
        console.view().tell(
            "Type an answer, or a choice's number or word. Enter takes what is in [brackets].");
        console.view().tell(
            "Anywhere: cancel or Esc goes back, quit leaves, and say TEXT chats after a match.");
    } else if (command && !obey_chat_command(console, line)) {
        console.view().tell(
            fmt::format("The command {} works only in a match that you play.", name_of(*command)));
    }
    return command.has_value();
}

std::string ask_text(Console& console, const std::string& question) {
    return ask_text_until(console, {.question = question, .escape = "cancel"}, never).value_or("");
}

std::string ask_verbatim(Console& console, const Prompt& prompt, const std::string& if_cancelled) {
    while (true) {
        const std::string line = console.answer(prompt).value_or("");
        const auto command = parse_command(line);
        if (command != Command::help && command != Command::quit) {
            return command == Command::cancel ? if_cancelled : line;
        }
        obey_anywhere(console, line);
    }
}

std::optional<std::string> ask_text_until(Console& console, const Prompt& prompt, Instant deadline) {
    while (true) {
        auto line = console.answer(prompt, deadline);
        if (!line || !obey_anywhere(console, *line)) {
            return line;
        }
    }
}

void let_read(Console& console, const std::string& next, Instant deadline) {
    if (console.is_full_screen()) {
        ask_text_until(console,
                       {.keys = {{"Enter", "", next}, {"Esc", "", next, Action::Place::list_of_keys}}},
                       deadline);
        console.view().mark_as_read();
    }
}

std::string choose(Console& console, MenuScreen menu, const std::string& usual) {
    menu.usual = usual;
    console.view().show(menu);
    return ask_choice(console, menu.entries, usual,
                      {.question = fmt::format("Choose [{}]", usual),
                       .kind = Prompt::Kind::choice,
                       .escape = "cancel",
                       .keys = {back_key()}});
}

std::string ask_choice(Console& console, const std::vector<MenuEntry>& entries, const std::string& usual,
                       const Prompt& prompt, const std::function<bool(const Message&)>& on_event) {
    while (true) {
        const auto line = on_event ? console.answer_or_event(prompt) : console.answer(prompt);
        if (!line) {
            if (const auto event = console.session().take_event(); event && on_event(*event)) {
                return {};
            }
        } else if (line->empty()) {
            return usual;
        } else if (const MenuEntry* entry = find_entry(entries, *line)) {
            return entry->word;
        } else if (!obey_anywhere(console, *line)) {
            const auto shown =
                std::ranges::find_if(entries, [](const MenuEntry& one) { return !one.label.empty(); });
            console.view().tell(shown == entries.end()
                                    ? "That isn't one of the choices."
                                    : fmt::format("Type one of the choices, such as {}{}.",
                                                  shown->key.empty() ? "" : shown->key + " or ",
                                                  shown->word));
        }
    }
}

int ask_number(Console& console, const std::string& what, int lowest, int highest, int usual) {
    while (true) {
        const std::string line =
            ask_text(console, fmt::format("{} ({}-{}) [{}]", what, lowest, highest, usual));
        const auto number = line.empty() ? usual : parse_integer(plain_form(line));
        if (number && *number >= lowest && *number <= highest) {
            return *number;
        }
        console.view().tell(fmt::format("Type a whole number from {} to {}.", lowest, highest));
    }
}

bool confirm(Console& console, const std::string& question, bool usual) {
    constexpr auto listed = Action::Place::list_of_keys;
    const std::vector<Action> if_usual{
        {"Enter", "yes", "yes"}, {"y", "yes", "yes", listed}, {"Esc", "no", "no"}, {"n", "no", "no", listed}};
    const std::vector<Action> if_not{
        {"y", "yes", "yes"}, {"Enter", "no", "no"}, {"Esc", "no", "no", listed}, {"n", "no", "no", listed}};
    Prompt prompt{.question = question + (usual ? " (yes or no) [yes]" : " (yes or no) [no]"),
                  .kind = Prompt::Kind::choice,
                  .escape = "cancel",
                  .earlier = question,
                  .keys = usual ? if_usual : if_not};
    if (console.session()
            .welcome()
            .name.empty()) {  // signing in has questions of trust, which no stray key may answer
        prompt = {.question = prompt.question, .escape = "cancel"};
    }
    while (true) {
        const std::string line = plain_form(ask_verbatim(console, prompt, "no"));
        if (is_yes(line) || (line.empty() && usual)) {
            return true;
        }
        if (line.empty() || line == "n" || line == "no") {
            return false;
        }
        console.view().tell("Type yes or no.");
    }
}

}  // namespace ttt::client
