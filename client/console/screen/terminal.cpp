#include "client/console/screen/terminal.hpp"

#include <clocale>
#include <cstdlib>
#include <iostream>

#include <langinfo.h>
#include <poll.h>
#include <unistd.h>

#include "client/shared/window_size.hpp"
#include "common/text.hpp"

#define NCURSES_NOMACROS
#include <curses.h>

namespace ttt::client {
namespace {

using Ink = Style::Ink;
using Kind = Key::Kind;

constexpr int control_l = 0x0C;
constexpr int longest_click_ms = 1000;

// The paste markers are defined as ncurses keys, so that ncurses waits for a marker that comes in two parts.
constexpr int paste_begins_code = KEY_MAX + 1000;
constexpr int paste_ends_code = KEY_MAX + 1001;

bool is_set(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0';
}

// A quick tap's press and release come as one key, and ncurses hands out the later event first.
std::optional<Key> take_click(bool& is_button_down) {
    is_button_down = true;
    for (MEVENT event{}; getmouse(&event) == OK;) {
        if ((event.bstate & BUTTON1_PRESSED) != 0) {
            return Key{.kind = Kind::click, .at = {event.y, event.x}};
        }
        is_button_down = false;
    }
    is_button_down = false;
    return std::nullopt;
}

// A key of ncurses's own, such as the end of a paste, is left for the next read.
int next_byte() {
    const int code = wgetch(stdscr);
    if (code > 0xFF) {
        ungetch(code);
        return ERR;
    }
    return code;
}

std::optional<Key> key_for(int code) {
    switch (code) {
        case KEY_ENTER:
            return Key{Kind::enter};
        case KEY_BACKSPACE:
            return Key{Kind::erase};
        case KEY_DC:
            return Key{Kind::erase_ahead};
        case KEY_UP:
            return Key{Kind::up};
        case KEY_DOWN:
            return Key{Kind::down};
        case KEY_LEFT:
            return Key{Kind::left};
        case KEY_RIGHT:
            return Key{Kind::right};
        case KEY_HOME:
            return Key{Kind::home};
        case KEY_END:
            return Key{Kind::end};
        case KEY_PPAGE:
            return Key{Kind::page_up};
        case KEY_NPAGE:
            return Key{Kind::page_down};
        case paste_begins_code:
            return Key{Kind::paste_begins};
        case paste_ends_code:
            return Key{Kind::paste_ends};
        default:  // text, or a sequence that ncurses doesn't know
            return decode_key(code, next_byte);
    }
}

void give_terminal_back() {
    std::cout << stop_marking_pastes << std::flush;
    endwin();
}

}  // namespace

std::unique_ptr<Terminal> Terminal::open() {
    if (::isatty(STDIN_FILENO) == 0 || ::isatty(STDOUT_FILENO) == 0 || !is_set("TERM")) {
        return nullptr;
    }
    std::ignore = std::setlocale(LC_CTYPE, "");
    // JobControl comes before newterm, or ncurses's own handler would redraw the screen from inside a signal.
    auto job_control = std::make_unique<JobControl>();
    SCREEN* session = newterm(nullptr, stdout, stdin);
    if (session == nullptr) {
        return nullptr;
    }
    auto terminal = std::make_unique<Terminal>(session, std::move(job_control));
    return tigetstr("cup") != nullptr ? std::move(terminal) : nullptr;
}

Terminal::Terminal(screen* session, std::unique_ptr<JobControl> job_control)
    : session_(session),
      job_control_(std::move(job_control)),
      has_unicode_(std::string_view(::nl_langinfo(CODESET)) == "UTF-8"),
      has_colours_(has_colors() && !is_set("NO_COLOR")) {
    cbreak();  // not raw: Ctrl-C and Ctrl-Z still send their signals
    noecho();
    keypad(stdscr, true);
    // Terminals' descriptions give the keypad's digits and signs other meanings, or none.
    for (char last = 'j'; last <= 'y'; ++last) {
        define_key((std::string("\x1bO") + last).c_str(), 0);
    }
    define_key("\x1b[200~", paste_begins_code);
    define_key("\x1b[201~", paste_ends_code);
    std::cout << mark_pastes << std::flush;
    nodelay(stdscr, true);
    set_escdelay(escape_delay_ms);
    mouseinterval(0);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED, nullptr);
    if (has_colours_) {
        start_color();
        const short background = use_default_colors() == OK ? -1 : COLOR_BLACK;
        for (const auto& [ink, colour] : {std::pair{Ink::x, COLOR_CYAN},
                                          {Ink::o, COLOR_MAGENTA},
                                          {Ink::good, COLOR_GREEN},
                                          {Ink::bad, COLOR_RED}}) {
            init_pair(static_cast<short>(ink), static_cast<short>(colour), background);
        }
    }
}

Terminal::~Terminal() {
    // After a click that quits, the button's release would be reported to the shell.
    if (is_button_down_) {
        wtimeout(stdscr, longest_click_ms);
        wgetch(stdscr);
    }
    give_terminal_back();
    delscreen(session_);
}

Picture Terminal::blank_picture() const {
    if (const auto [height, width] = window_size(STDOUT_FILENO, {LINES, COLS});
        is_term_resized(height, width)) {
        resize_term(height, width);
        clearok(curscr, true);
    }
    return {{.height = LINES, .width = COLS}, has_unicode_};
}

void Terminal::paint(const Picture& picture) const {
    werase(stdscr);
    for (const auto& [at, text, style] : picture.spans) {
        const std::u32string code_points = decode_utf8(text).value_or(U"");
        const attr_t attributes =
            (style.bold ? A_BOLD : 0) | (style.dim ? A_DIM : 0) | (style.reverse ? A_REVERSE : 0);
        wattr_set(stdscr, attributes, static_cast<short>(has_colours_ ? style.ink : Ink::plain), nullptr);
        mvwaddwstr(stdscr, at.row, at.col, std::wstring(code_points.begin(), code_points.end()).c_str());
    }
    curs_set(picture.caret ? 1 : 0);
    if (picture.caret) {
        wmove(stdscr, picture.caret->row, picture.caret->col);
    }
    wrefresh(stdscr);
}

bool Terminal::suspend_if_asked() {
    const bool has_suspended = JobControl::suspend_if_asked(give_terminal_back);
    if (has_suspended) {
        std::cout << mark_pastes << std::flush;
    }
    return has_suspended;
}

void Terminal::ring() {
    beep();
}

std::optional<Key> Terminal::read_key() {
    for (int code = wgetch(stdscr); code != ERR; code = wgetch(stdscr)) {
        if (code == control_l) {
            clearok(curscr, true);
        } else if (const auto key = code == KEY_MOUSE ? take_click(is_button_down_) : key_for(code)) {
            return key;
        }
    }
    return std::nullopt;
}

bool Terminal::has_hung_up() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    return ::poll(&input, 1, 0) > 0 && (input.revents & (POLLHUP | POLLERR | POLLNVAL)) != 0;
}

}  // namespace ttt::client
