#pragma once

#include <deque>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include <termios.h>

#include "client/console/terminal/job_control.hpp"
#include "client/console/terminal/line_editor.hpp"
#include "client/console/view.hpp"

namespace ttt::client {

// Cuts typed or piped bytes into trimmed lines of printable text.
class Keyboard {
public:
    static constexpr std::size_t max_line_bytes = 1000;

    void feed(std::string_view bytes);
    void end();

    std::optional<std::string> peek() const;
    void drop() { lines_.pop_front(); }
    bool is_exhausted() const { return ended_ && lines_.empty(); }

private:
    void end_line();

    std::deque<std::string> lines_;
    std::string partial_;
    bool overlong_ = false;
    bool ended_ = false;
};

// While this object exists, a terminal that edits the line itself echoes only the newline.
class HiddenTyping {
public:
    HiddenTyping();
    HiddenTyping(const HiddenTyping&) = delete;
    HiddenTyping& operator=(const HiddenTyping&) = delete;
    ~HiddenTyping();

    // Call before every wait: a shell turns the echo back on while we are stopped.
    void renew() const;

private:
    termios found_{};
};

// Reads and echoes the line instead of the terminal, so that the line can be edited, a paste stays text, and
// half-typed text can be shown again below new output. The terminal is left as it was found.
class EditedLine {
public:
    explicit EditedLine(std::ostream& output);
    EditedLine(const EditedLine&) = delete;
    EditedLine& operator=(const EditedLine&) = delete;
    ~EditedLine() { give_terminal_back(); }

    bool empty() const { return editor_.empty(); }

    // Puts the question and the typed text on a fresh row.
    void show(const std::string& question);

    void set_secret(bool is_secret) { is_secret_ = is_secret; }

    // Call before printing anything else.
    void leave_row();

    // Call before every wait.
    void update();

    // Reads the waiting keys, up to the end of a line or a key that the editor doesn't handle, and returns
    // that key.
    std::optional<Key::Kind> read_keys();
    std::string take();

private:
    void take_terminal();
    void give_terminal_back();
    void draw();

    std::ostream& output_;
    JobControl job_control_;
    termios found_{};
    LineEditor editor_;
    std::string question_;
    std::string drawn_;  // the question and the text, as they stand on the screen
    int caret_row_ = 0;  // counted among the rows of `drawn_`
    bool is_secret_ = false;
    bool is_caret_at_end_ = true;
};

// Line by line on standard input and output: for any terminal, for screen readers and for pipes.
class PlainView final : public FrontEnd {
public:
    explicit PlainView(std::ostream& output);
    PlainView(const PlainView&) = delete;
    PlainView& operator=(const PlainView&) = delete;
    ~PlainView() override;

    void show(const MenuScreen& screen) override;
    void show(const MatchScreen& screen) override;
    void show(const TournamentScreen& screen) override;
    void show(const Page& page) override;
    void show(const Chat& chat) override;
    void show(const Summary& summary, const State& state) override;
    void refresh(const Page& page, const std::string& news) override;
    bool is_full_screen() const override { return false; }
    void tell(const std::string& notice) override;
    bool has_unread_screen() const override { return echoes_ && has_tall_news_; }
    void mark_as_read() override { has_tall_news_ = false; }
    void prompt(const Prompt& prompt) override;
    void ring() override;
    Instant update() override;

    bool is_interactive() const override { return is_interactive_; }
    bool is_typing() const override { return edited_ && !edited_->empty(); }
    void forget_typing() override;
    void read_keyboard() override;
    std::optional<std::string> peek_line() const override { return keyboard_.peek(); }
    void drop_line() override;
    bool is_exhausted() const override { return keyboard_.is_exhausted(); }

private:
    void read_edited_line(EditedLine& line);
    void discard_half_typed_line();
    void print(const std::string& text);
    void print_apart(const std::string& text);

    std::ostream& output_;
    Keyboard keyboard_;
    std::optional<EditedLine> edited_;    // from the first question on, if the terminal can move its cursor
    std::optional<HiddenTyping> hidden_;  // where there is no `edited_` to hide a secret
    std::optional<std::string> escape_;   // the line that Esc stands for
    std::string last_aside_;              // what the player was last told that they are waiting for
    std::string last_tournament_;         // the tournament's text as last printed
    bool is_interactive_;
    bool echoes_;  // each typed line is shown, with its newline
    bool can_clear_;
    bool has_tall_news_ = false;  // a large board or page was printed since the last typed line
    bool has_printed_ = false;
    bool is_prompting_ = false;
};

}  // namespace ttt::client
