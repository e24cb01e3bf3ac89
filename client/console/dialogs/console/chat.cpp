#include "client/console/dialogs/console/questions.hpp"

namespace ttt::client {
namespace {

void say(Console& console, const std::string& text) {
    const std::string& name = console.session().welcome().name;
    if (name.empty()) {
        console.view().tell("Only the players of a match can chat.");
    } else if (const auto said = console.session().ask(request::Say{text}); !said) {
        console.view().tell(said.error().message);
    } else if (console.is_full_screen()) {  // in plain mode, what was typed is still there to see
        console.view().show(Chat{{}, name, text});
    }
}

}  // namespace

void hear(Console& console, const Chat& chat) {
    if (!console.is_muted()) {
        console.view().show(chat);
    }
}

bool obey_chat_command(Console& console, const std::string& line) {
    const auto command = parse_command(line);
    if (command == Command::say) {
        say(console, split_word(line).second);
        return true;
    }
    if (command != Command::mute && command != Command::unmute) {
        return false;
    }
    console.set_muted(command == Command::mute);
    console.view().tell(console.is_muted() ? "Chat is hidden. Type unmute to see it again."
                                           : "Chat is shown.");
    return true;
}

}  // namespace ttt::client
