#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/console/dialogs/console/console.hpp"
#include "client/shared/pages/notation.hpp"
#include "client/shared/pages/screens.hpp"

// What typed lines mean.
namespace ttt::client {

// The words that mean the same at any question, unless it has an entry of that name or takes any text.
enum class Command : std::uint8_t {
    help,
    quit,
    cancel,
    say,
    mute,
    unmute,
    resign,
    hint,
    draw,
    decline,
    undo,
    pause,
    moves
};

constexpr auto spellings(Command /*tag*/) {
    return spelled("help", "quit", "cancel", "say", "mute", "unmute", "resign", "hint", "draw", "decline",
                   "undo", "pause", "moves");
}

// Only `say` has anything after it. `?` is `help`, and `back` and `stop` are `cancel`.
std::optional<Command> parse_command(std::string_view line);

bool is_yes(std::string_view line);

// Finds the entry with that number or word, or the only visible entry whose word begins with the line.
const MenuEntry* find_entry(const std::vector<MenuEntry>& entries, std::string_view line);

// The functions below ask until they get an answer. Commands work in all but `ask_verbatim` and `confirm`:
// `quit` throws `Quit`, and `cancel` or Esc throws `Cancelled`. `accept` and `decline` work while there is a
// challenge.

// The player wants to go back to the main menu.
struct Cancelled : std::exception {};

// Declines the newest challenge, if there is one.
void decline_challenge(Console& console);

// False if the line is no command, and so is an answer.
bool obey_anywhere(Console& console, const std::string& line);

std::string ask_text(Console& console, const std::string& question);

// No word is taken as a command, since someone else chose the answer. Empty if the player goes back.
std::string ask_verbatim(Console& console, const Prompt& prompt, const std::string& if_cancelled = "");

// Nothing if the deadline comes first.
std::optional<std::string> ask_text_until(Console& console, const Prompt& prompt, Instant deadline);

// Where the next screen would replace what has been shown, waits for Enter or the deadline. `next` says where
// Enter leads.
void let_read(Console& console, const std::string& next, Instant deadline = never);

inline Action back_key() {
    return {"Esc", "cancel", "back"};
}

inline Action chat_key() {
    return {.key = "/", .word = "say", .meaning = "chat", .question = "Say"};
}

// Enter gives `usual`.
int ask_number(Console& console, const std::string& what, int lowest, int highest, int usual);

// Shows the menu, and gives the chosen entry's word. Enter gives `usual`.
std::string choose(Console& console, MenuScreen menu, const std::string& usual);

// Like `choose`, but shows no entries, and calls `on_event` with each event meanwhile. If `on_event` returns
// true, the question is out of date, and the result is empty.
std::string ask_choice(Console& console, const std::vector<MenuEntry>& entries, const std::string& usual,
                       const Prompt& prompt, const std::function<bool(const Message&)>& on_event = nullptr);

// Enter gives the usual answer, and backing out means no.
bool confirm(Console& console, const std::string& question, bool usual = false);

void hear(Console& console, const Chat& chat);

// Acts on `say`, `mute` and `unmute`. False for any other line.
bool obey_chat_command(Console& console, const std::string& line);

// Asks for a row or another page, in plain mode.
class Pager {
public:
    static constexpr int rows_per_page = 8;

    explicit Pager(Console& console) : console_(console) {}

    const request::Page& page() const { return page_; }
    bool is_done() const { return is_done_; }

    // Makes any other text an answer too, which `ask` returns as the row after the last.
    void take_text(std::string hint) { text_hint_ = std::move(hint); }
    const std::string& text() const { return text_; }

    // The index of the chosen row. Nothing if the page should be fetched again, or the player is done.
    std::optional<std::size_t> ask(const std::string& purpose, std::size_t rows, std::size_t longest_list);

private:
    std::string choices_text(const std::string& purpose, std::size_t rows, bool has_next) const;

    Console& console_;

    request::Page page_{rows_per_page};
    std::string text_hint_;
    std::string text_;
    bool is_done_ = false;
};

}  // namespace ttt::client
