#pragma once

#include <optional>
#include <string>

#include "client/model/screens.hpp"

namespace ttt {

// Shows the model's screens, and turns the keyboard into lines. Nothing here blocks.
class View {
public:
    virtual ~View() = default;

    virtual void show(const MenuScreen& screen) = 0;
    virtual void show(const MatchScreen& screen) = 0;
    virtual void show(const Page& page) = 0;
    virtual void tell(const std::string& notice) = 0;

    // Whether showing the menu now would hide a screen that the player has had no time to read.
    virtual bool would_menu_hide_news() const = 0;

    // Makes sure that the question is in front of the player.
    virtual void prompt(const std::string& question) = 0;

    // Whether a person is typing. From a pipe or a file, a line is taken only when a question is due.
    virtual bool is_interactive() const = 0;

    // Call only when standard input can be read.
    virtual void read_keyboard() = 0;

    // The next whole line, trimmed. It stays the next until it is dropped.
    virtual std::optional<std::string> peek_line() const = 0;
    virtual void drop_line() = 0;

    // Whether input has ended and every line has been dropped.
    virtual bool is_exhausted() const = 0;
};

}  // namespace ttt
