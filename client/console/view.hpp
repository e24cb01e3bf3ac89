#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>

#include "client/shared/pages/screens.hpp"
#include "client/shared/pages/sentences.hpp"
#include "common/time.hpp"
#include "protocol/history.hpp"

namespace ttt::client {

// Shows what the dialogs give it.
class View {
public:
    virtual ~View() = default;

    virtual void show(const MenuScreen& screen) = 0;
    virtual void show(const MatchScreen& screen) = 0;
    virtual void show(const TournamentScreen& screen) = 0;
    virtual void show(const Page& page) = 0;
    virtual void show(const Chat& chat) = 0;
    // Both functions add to the result of the match that was shown last.
    virtual void show(const Summary& summary, const State& state) = 0;
    virtual void add_to_result(const std::string& line) { tell(line); }
    // Updates the page that was shown last. A view that can't redraw shows any `news` instead.
    virtual void refresh(const Page& page, const std::string& news) = 0;
    // Shows the ratings, by seat, for the match shown last. Only a view with room for them calls `fetch`.
    virtual void show_ratings(const std::function<std::array<std::string, 2>()>& /*fetch*/) {}
    virtual void aim_at(Position /*cell*/) {}

    virtual void tell(const std::string& notice) = 0;
    virtual void ring() = 0;
    // A notice with a bell. It outlasts changes of screen, until the player has had time to read it.
    virtual void alert(const std::string& notice) {
        tell(notice);
        ring();
    }
    // An alert that counts down, and stays until its text is withdrawn.
    virtual void warn(const Note& warning) { alert(note_text(warning, Duration::zero())); }
    // Takes a notice or an alert off the screen, since its cause has gone.
    virtual void withdraw(const std::string& /*notice*/) {}

    // Makes sure that the question is in front of the player.
    virtual void prompt(const Prompt& prompt) = 0;
    // Whether the next screen would hide one that the player has had no time to read.
    virtual bool has_unread_screen() const = 0;
    virtual void mark_as_read() = 0;
};

// Turns the keyboard into lines.
class LineInput {
public:
    virtual ~LineInput() = default;

    // Whether a person is typing. From a pipe or a file, a line is taken only when a question is due.
    virtual bool is_interactive() const = 0;
    // Whether part of a line is known to have been typed.
    virtual bool is_typing() const = 0;
    // Drops the half-typed line, since its question has gone.
    virtual void forget_typing() = 0;
    // The next whole line, trimmed. The same line is returned until it is dropped.
    virtual std::optional<std::string> peek_line() const = 0;
};

// Plain mode or the full screen, with the part that only `Console` drives. Nothing here blocks.
class FrontEnd : public View, public LineInput {
public:
    virtual bool is_full_screen() const = 0;
    virtual void set_status(const Status& /*status*/) {}
    virtual void clear_chat() {}
    // Called before every wait. Gives the time by which to call it again.
    virtual Instant update() = 0;

    // Call when standard input is readable.
    virtual void read_keyboard() = 0;
    // Returns true if the view turned Ctrl-C into a typed `quit`. If not, the client leaves at once.
    virtual bool take_interrupt() { return false; }
    virtual void drop_line() = 0;
    // Whether input has ended and every line has been dropped.
    virtual bool is_exhausted() const = 0;
};

}  // namespace ttt::client
