#pragma once

#include <ostream>

#include "client/console/plain/edited_line.hpp"
#include "client/console/plain/hidden_typing.hpp"
#include "client/console/plain/keyboard.hpp"
#include "client/console/view.hpp"

namespace ttt::client {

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
    void refresh(const Page& page, const std::string& news) override;
    bool redraws() const override { return false; }
    void tell(const std::string& notice) override;
    bool would_menu_hide_news() const override { return echoes_ && has_tall_news_; }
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
    std::string last_tournament_;         // as it was printed
    bool is_interactive_;
    bool echoes_;  // each typed line is shown, with its newline
    bool can_clear_;
    bool has_tall_news_ = false;  // a large board or page, since the last line was typed
    bool has_printed_ = false;
    bool is_prompting_ = false;
};

}  // namespace ttt::client
