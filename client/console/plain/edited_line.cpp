#include <poll.h>
#include <unistd.h>

#include <fmt/core.h>

#include "client/console/plain/plain_view.hpp"
#include "client/shared/window_size.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

constexpr int no_byte = -1;
constexpr int input_has_ended = -2;
constexpr int max_keys_at_once = 4096;

int next_byte(int patience_ms) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    unsigned char byte = 0;
    if (::poll(&input, 1, patience_ms) <= 0) {
        return no_byte;
    }
    return ::read(STDIN_FILENO, &byte, 1) == 1 ? byte : input_has_ended;
}

int window_width() {
    return window_size(STDOUT_FILENO).width;
}

std::string cursor_move(int count, char direction) {
    return count > 0 ? fmt::format("\x1b[{}{}", count, direction) : "";
}

}  // namespace

EditedLine::EditedLine(std::ostream& output) : output_(output) {
    take_terminal();
}

void EditedLine::show(const std::string& question) {
    leave_row();
    question_ = question;
    draw();
}

void EditedLine::leave_row() {
    if (!drawn_.empty()) {
        output_ << cursor_move((display_width(drawn_) / window_width()) - caret_row_, 'B') << '\n'
                << std::flush;
    }
    question_.clear();
    drawn_.clear();
    caret_row_ = 0;
    is_caret_at_end_ = true;
}

void EditedLine::update() {
    if (JobControl::suspend_if_asked([this] { give_terminal_back(); })) {
        take_terminal();
        show(std::string(question_));
    } else if (drawn_.empty()) {
        draw();
    }
}

std::optional<Key::Kind> EditedLine::read_keys() {
    for (int count = 0; count < max_keys_at_once; ++count) {
        const int byte = next_byte(0);
        if (byte == no_byte) {
            break;
        }
        if (byte == input_has_ended) {
            return Key::Kind::end_of_input;
        }
        const auto key = decode_key(byte, [] { return next_byte(escape_delay_ms); });
        if (key && !editor_.press(*key)) {
            draw();
            return key->kind;
        }
    }
    draw();
    return std::nullopt;
}

std::string EditedLine::take() {
    leave_row();
    return editor_.take();
}

// Ctrl-C and Ctrl-Z still send their signals.
void EditedLine::take_terminal() {
    ::tcgetattr(STDIN_FILENO, &found_);
    termios key_by_key = found_;
    key_by_key.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    key_by_key.c_cc[VMIN] = 1;
    key_by_key.c_cc[VTIME] = 0;
    ::tcsetattr(STDIN_FILENO, TCSANOW, &key_by_key);
    output_ << mark_pastes << std::flush;
}

void EditedLine::give_terminal_back() {
    output_ << stop_marking_pastes << std::flush;
    ::tcsetattr(STDIN_FILENO, TCSANOW, &found_);
}

// Text typed at the end is appended without a redraw, so that a screen reader says only the new text.
void EditedLine::draw() {
    const std::string whole = question_ + (is_secret_ ? "" : printable(editor_.text()));
    const int width = window_width();
    const int end = display_width(whole);
    const int caret = display_width(question_ + (is_secret_ ? "" : printable(editor_.before_caret())));
    const bool only_adds = is_caret_at_end_ && whole.starts_with(drawn_);
    output_ << (only_adds ? whole.substr(drawn_.size()) : cursor_move(caret_row_, 'A') + "\r\x1b[J" + whole);
    if (end > 0 && end % width == 0) {  // a terminal doesn't wrap until the next character
        output_ << " \r";
    }
    if (caret < end) {
        output_ << cursor_move((end / width) - (caret / width), 'A') << '\r'
                << cursor_move(caret % width, 'C');
    }
    output_ << std::flush;
    drawn_ = whole;
    caret_row_ = caret / width;
    is_caret_at_end_ = caret == end;
}

}  // namespace ttt::client
