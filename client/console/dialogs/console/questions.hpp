#pragma once

#include <exception>
#include <functional>
#include <string>

#include "client/console/dialogs/console/console.hpp"

// Questions that are asked until they are answered. Commands work at all but `ask_verbatim` and `confirm`:
// `quit` throws `Quit`, and `cancel` or Esc throws `Cancelled`. So do `accept` and `decline`, while there is
// a challenge.
namespace ttt::client {

// The player wants to go back to the main menu.
struct Cancelled : std::exception {};

// The newest, if there is one.
void decline_challenge(Console& console);

// False if the line is no command, and so is an answer.
bool obey_anywhere(Console& console, const std::string& line);

std::string ask_text(Console& console, const std::string& question);

// For an answer that someone else has chosen, and that may be any word. Empty if the player goes back.
std::string ask_verbatim(Console& console, const std::string& question, const std::string& if_cancelled = "");

// Nothing if the deadline comes first.
std::optional<std::string> ask_text_until(Console& console, const Prompt& prompt, Instant deadline);

// Where the next screen would replace what has been shown, waits for Enter or the deadline.
void let_read(Console& console, const Prompt& prompt, Instant deadline);

// Enter gives `usual`.
int ask_number(Console& console, const std::string& what, int lowest, int highest, int usual);

// Shows the menu, and gives the chosen entry's word. Enter gives `usual`.
std::string choose(Console& console, const MenuScreen& menu, const std::string& usual);

// The same without showing the entries, and with `on_event` told of each event meanwhile. If that returns
// true, the question is out of date, and the result is empty.
std::string ask_choice(Console& console, const std::vector<MenuEntry>& entries, const std::string& usual,
                       const Prompt& prompt, const std::function<bool(const Message&)>& on_event = nullptr);

// Enter gives the usual answer, and backing out means no.
bool confirm(Console& console, const std::string& question, bool usual = false);

}  // namespace ttt::client
