#include "client/console/plain/plain_view.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <utility>

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include "client/shared/pages/layout.hpp"
#include "client/shared/pages/listings.hpp"
#include "client/shared/pages/sentences.hpp"
#include "client/shared/window_size.hpp"

namespace ttt::client {
namespace {

bool output_can_be_cleared() {
    const char* terminal = std::getenv("TERM");
    return ::isatty(STDOUT_FILENO) == 1 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

int window_height() {
    return window_size(STDOUT_FILENO, {.height = std::numeric_limits<int>::max()}).height;
}

}  // namespace

PlainView::PlainView(std::ostream& output)
    : output_(output),
      is_interactive_(::isatty(STDIN_FILENO) == 1),
      echoes_(is_interactive_ && ::isatty(STDOUT_FILENO) == 1),
      can_clear_(output_can_be_cleared()) {}

PlainView::~PlainView() {
    print("");
}

void PlainView::show(const MenuScreen& screen) {
    print_apart(lay_out(screen));
}

void PlainView::show(const MatchScreen& screen) {
    has_tall_news_ = is_tall(screen);
    if (screen.is_same_board) {
        print(lay_out_notes(screen));
        return;
    }
    discard_half_typed_line();
    if (screen.is_new_game && can_clear_) {
        print("\x1b[H\x1b[2J" + lay_out(screen));
    } else {
        print_apart(lay_out(screen));
    }
}

void PlainView::show(const TournamentScreen& screen) {
    if (const std::string text = lay_out(screen); std::exchange(last_tournament_, text) != text) {
        print_apart(text);
    }
}

void PlainView::show(const Page& page) {
    constexpr int menu_height = 13;
    const std::string text = lay_out(page);
    has_tall_news_ = std::ranges::count(text, '\n') + menu_height > window_height();
    print_apart(text);
}

void PlainView::show(const Chat& chat) {
    tell(chat_line(chat));
}

void PlainView::show(const Summary& summary, const State& state) {
    for (const std::string& line : summary_lines(summary, state)) {
        tell(line);
    }
}

void PlainView::refresh(const Page& /*page*/, const std::string& news) {
    if (!news.empty()) {
        tell(news);
    }
}

void PlainView::tell(const std::string& notice) {
    print(notice + '\n');
}

void PlainView::prompt(const Prompt& prompt) {
    if (!edited_ && echoes_ && can_clear_ && &output_ == &std::cout) {
        edited_.emplace(output_);
    }
    const bool is_secret = prompt.kind == Prompt::Kind::secret;
    if (edited_) {
        edited_->set_secret(is_secret);
    } else if (!is_secret) {
        hidden_.reset();
    } else if (is_interactive_ && !hidden_) {
        hidden_.emplace();
    }
    escape_ = prompt.escape;
    const std::string aside = prompt.kind == Prompt::Kind::aside ? prompt.earlier : "";
    if (std::exchange(last_aside_, aside) != aside && !aside.empty()) {
        tell(aside);
    }
    if (!is_prompting_ && prompt.kind != Prompt::Kind::aside) {
        const std::string question =
            prompt.question + (prompt.ms_left ? " [" + clock_text(*prompt.ms_left) + " left]: " : ": ");
        edited_ ? edited_->show(question) : print(question);
        is_prompting_ = true;
        has_printed_ = true;
    }
}

void PlainView::ring() {
    output_ << (echoes_ ? "\a" : "") << std::flush;
}

Instant PlainView::update() {
    if (edited_) {
        edited_->update();
    } else if (hidden_) {
        hidden_->renew();
    }
    return never;
}

void PlainView::read_keyboard() {
    if (edited_) {
        read_edited_line(*edited_);
        return;
    }
    std::array<char, 4096> bytes{};
    const auto length = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    if (length > 0) {
        keyboard_.feed({bytes.data(), static_cast<std::size_t>(length)});
    } else if (length == 0 || (errno != EINTR && errno != EAGAIN)) {
        keyboard_.end();
    }
}

void PlainView::read_edited_line(EditedLine& line) {
    const auto key = line.read_keys();
    if (key == Key::Kind::enter || (key == Key::Kind::escape && escape_)) {
        keyboard_.feed(line.take() + (key == Key::Kind::escape ? escape_.value_or("") : "") + '\n');
    } else if (key == Key::Kind::end_of_input) {
        keyboard_.end();
    }
}

void PlainView::forget_typing() {
    if (hidden_) {  // else half a secret would be left for the next question, or the shell
        ::tcflush(STDIN_FILENO, TCIFLUSH);
    }
    edited_ ? void(edited_->take()) : discard_half_typed_line();
}

void PlainView::drop_line() {
    keyboard_.drop();
    has_tall_news_ = false;
    is_prompting_ = is_prompting_ && !echoes_;
    print("");
}

// A half-typed line in the terminal's buffer would be hidden by a new board, yet still join the next answer.
// A notice doesn't discard the line, since the player is likely to keep typing.
void PlainView::discard_half_typed_line() {
    if (!is_interactive_ || !is_prompting_ || edited_) {
        return;
    }
    constexpr int max_whole_lines_kept = 100;
    pollfd input{STDIN_FILENO, POLLIN, 0};
    for (int count = 0; count < max_whole_lines_kept && ::poll(&input, 1, 0) > 0; ++count) {
        read_keyboard();
    }
    ::tcflush(STDIN_FILENO, TCIFLUSH);
}

// Whatever is printed starts on a line of its own.
void PlainView::print(const std::string& text) {
    if (edited_) {
        edited_->leave_row();
    }
    output_ << (is_prompting_ && !edited_ ? "\n" : "") << text << std::flush;
    is_prompting_ = false;
    has_printed_ = has_printed_ || !text.empty();
}

void PlainView::print_apart(const std::string& text) {
    print(has_printed_ ? '\n' + text : text);
}

}  // namespace ttt::client
