#pragma once

#include <array>
#include <optional>
#include <string>

#include "client/pages/screens.hpp"
#include "common/time.hpp"
#include "protocol/all.hpp"

namespace ttt::client {

// Shows the dialogs' screens, and turns the keyboard into lines. Nothing here blocks.
class View {
public:
    virtual ~View() = default;

    virtual void show(const MenuScreen& screen) = 0;
    virtual void show(const MatchScreen& screen) = 0;
    virtual void show(const TournamentScreen& screen) = 0;
    virtual void show(const Page& page) = 0;
    virtual void show(const Chat& chat) = 0;
    virtual void tell(const std::string& notice) = 0;

    virtual void ring() = 0;

    // A notice with a bell. It outlasts changes of screen, until the player has had time to read it.
    virtual void alert(const std::string& notice) {
        tell(notice);
        ring();
    }
    virtual void withdraw_alert(const std::string& /*notice*/) {}

    // Makes sure that the question is in front of the player.
    virtual void prompt(const Prompt& prompt) = 0;

    // Whether showing the menu now would hide a screen that the player has had no time to read.
    virtual bool would_menu_hide_news() const = 0;
    virtual void mark_as_read() = 0;

    // A view that redraws in place has room for more, and can be kept up to date at no cost to the reader.
    virtual bool is_full_screen() const { return false; }
    virtual void set_status(const Status& /*status*/) {}
    virtual void set_ratings(const std::array<std::string, 2>& /*by_seat*/) {}  // of the match shown last
    virtual void aim_at(Position /*cell*/) {}
    virtual void clear_chat() {}

    // Called before every wait. Gives the time by which it must be called again.
    virtual Instant update() { return never; }

    // Whether a person is typing. From a pipe or a file, a line is taken only when a question is due.
    virtual bool is_interactive() const = 0;

    // Whether part of a line is known to have been typed.
    virtual bool is_typing() const { return false; }

    // Drops it, since the question that it was for has gone.
    virtual void forget_typing() = 0;

    // Call only when standard input can be read.
    virtual void read_keyboard() = 0;

    // Whether it has turned Ctrl-C into a typed `quit`. If not, the client leaves at once.
    virtual bool take_interrupt() { return false; }

    // The next whole line, trimmed. It stays the next until it is dropped.
    virtual std::optional<std::string> peek_line() const = 0;
    virtual void drop_line() = 0;

    // Whether input has ended and every line has been dropped.
    virtual bool is_exhausted() const = 0;
};

}  // namespace ttt::client
