#include "client/screen/terminal.hpp"

#include <array>
#include <clocale>
#include <csignal>
#include <cstdlib>

#include <langinfo.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "common/text.hpp"

#define NCURSES_NOMACROS
#include <curses.h>

namespace ttt {
namespace {

using Ink = Style::Ink;
using Kind = Key::Kind;

constexpr int escape_delay_ms = 50;

constexpr int control(char letter) {
    return letter - '@';
}

volatile std::sig_atomic_t is_asked_to_suspend = 0;

// ncurses's own handler would redraw the screen from inside the signal, wherever the program was.
void ask_to_suspend(int /*signal*/) {
    is_asked_to_suspend = 1;
    std::ignore = std::raise(SIGWINCH);  // which ends the client's wait
}

bool is_set(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0';
}

// A quick tap's press and release come as one key, and ncurses hands out the later event first.
std::optional<Key> take_click() {
    for (MEVENT event{}; getmouse(&event) == OK;) {
        if ((event.bstate & BUTTON1_PRESSED) != 0) {
            return Key{.kind = Kind::click, .at = {event.y, event.x}};
        }
    }
    return std::nullopt;
}

std::optional<Key> key_for(int code) {
    switch (code) {
        case '\n':
        case '\r':
        case KEY_ENTER:
            return Key{Kind::enter};
        case KEY_BACKSPACE:
        case control('H'):
        case 0x7F:
            return Key{Kind::erase};
        case control('U'):
            return Key{Kind::erase_line};
        case control('D'):
            return Key{Kind::end_of_input};
        case KEY_UP:
            return Key{Kind::up};
        case KEY_DOWN:
            return Key{Kind::down};
        case KEY_LEFT:
            return Key{Kind::left};
        case KEY_RIGHT:
            return Key{Kind::right};
        case KEY_END:
            return Key{Kind::end};
        case KEY_MOUSE:
            return take_click();
        default:
            return code >= ' ' && code <= 0xFF ? std::optional(Key{.byte = static_cast<char>(code)})
                                               : std::nullopt;
    }
}

// What follows an escape that ncurses didn't recognise. It must not be taken for typing.
std::optional<Key> key_after_escape() {
    int code = wgetch(stdscr);
    if (code == control('[')) {  // Alt with an arrow, on some terminals
        code = wgetch(stdscr);
    }
    if (code != '[' && code != 'O') {  // a lone escape, or else a letter with Alt
        return code == ERR || code == control('[') ? std::optional(Key{Kind::escape}) : std::nullopt;
    }
    for (code = wgetch(stdscr); code >= ' ' && code < '@';) {
        code = wgetch(stdscr);
    }
    // Arrows as a terminal sends them in its other keypad mode.
    constexpr std::array arrows{Kind::up, Kind::down, Kind::right, Kind::left};
    return code >= 'A' && code <= 'D' ? std::optional(Key{arrows.at(code - 'A')}) : std::nullopt;
}

}  // namespace

std::unique_ptr<Terminal> Terminal::open() {
    if (::isatty(STDIN_FILENO) == 0 || ::isatty(STDOUT_FILENO) == 0 || !is_set("TERM")) {
        return nullptr;
    }
    std::ignore = std::setlocale(LC_CTYPE, "");
    std::ignore = std::signal(SIGTSTP, ask_to_suspend);
    SCREEN* session = newterm(nullptr, stdout, stdin);
    if (session == nullptr) {
        std::ignore = std::signal(SIGTSTP, SIG_DFL);
        return nullptr;
    }
    auto terminal = std::make_unique<Terminal>(session);
    return tigetstr("cup") != nullptr ? std::move(terminal) : nullptr;
}

Terminal::Terminal(screen* session)
    : session_(session),
      has_unicode_(std::string_view(::nl_langinfo(CODESET)) == "UTF-8"),
      has_colours_(has_colors() && !is_set("NO_COLOR")) {
    cbreak();  // not raw: Ctrl-C and Ctrl-Z still send their signals
    noecho();
    keypad(stdscr, true);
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
    endwin();
    delscreen(session_);
    std::ignore = std::signal(SIGTSTP, SIG_DFL);
}

Picture Terminal::blank_picture() const {
    if (winsize size{};
        ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && is_term_resized(size.ws_row, size.ws_col)) {
        resize_term(size.ws_row, size.ws_col);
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
    if (picture.caret) {
        wmove(stdscr, picture.caret->row, picture.caret->col);
    }
    wrefresh(stdscr);
}

bool Terminal::suspend_if_asked() {
    if (is_asked_to_suspend == 0) {
        return false;
    }
    is_asked_to_suspend = 0;
    endwin();
    std::ignore = std::signal(SIGTSTP, SIG_DFL);
    std::ignore = std::raise(SIGTSTP);
    std::ignore = std::signal(SIGTSTP, ask_to_suspend);
    return true;
}

void Terminal::ring() {
    beep();
}

std::optional<Key> Terminal::read_key() {
    for (int code = wgetch(stdscr); code != ERR; code = wgetch(stdscr)) {
        if (code == control('L')) {
            clearok(curscr, true);
        } else if (const auto key = code == control('[') ? key_after_escape() : key_for(code)) {
            return key;
        }
    }
    return std::nullopt;
}

bool Terminal::has_hung_up() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    return ::poll(&input, 1, 0) > 0 && (input.revents & (POLLHUP | POLLERR | POLLNVAL)) != 0;
}

}  // namespace ttt
