#pragma once

#include <memory>

#include "client/console/screen/controls.hpp"
#include "client/console/screen/scene.hpp"
#include "client/console/screen/terminal.hpp"
#include "client/console/view.hpp"

namespace ttt::client {

// The full-screen view. It only changes its scene as it is told things, and draws when the client waits.
class ScreenView final : public FrontEnd {
public:
    explicit ScreenView(std::unique_ptr<Terminal> terminal) : terminal_(std::move(terminal)) {}
    ScreenView(const ScreenView&) = delete;
    ScreenView& operator=(const ScreenView&) = delete;
    ~ScreenView() override;

    void show(const MenuScreen& screen) override;
    void show(const MatchScreen& screen) override;
    void show(const TournamentScreen& screen) override;
    void show(const Page& page) override;
    void show(const Chat& chat) override;
    void show(const Summary& summary, const State& state) override;
    void add_to_result(const std::string& line) override;
    void tell(const std::string& notice) override;
    void alert(const std::string& notice) override;
    void warn(const Note& warning) override;
    void withdraw(const std::string& notice) override;
    void prompt(const Prompt& prompt) override;
    bool has_unread_screen() const override { return has_news_; }

    void mark_as_read() override;
    bool is_full_screen() const override { return true; }
    void set_status(const Status& status) override;
    void refresh(const Page& page, const std::string& /*news*/) override { show(page); }
    void show_ratings(const std::function<std::array<std::string, 2>()>& fetch) override {
        changed().ratings = fetch();
    }
    void aim_at(Position cell) override;
    void clear_chat() override { changed().chat.clear(); }
    void ring() override { Terminal::ring(); }
    Instant update() override;

    bool is_interactive() const override { return true; }
    bool is_typing() const override { return scene_.is_typing(); }
    void forget_typing() override;
    void read_keyboard() override;
    bool take_interrupt() override;
    std::optional<std::string> peek_line() const override { return line_; }
    void drop_line() override;
    bool is_exhausted() const override { return has_hung_up_; }

private:
    Scene& changed() {
        redraw_at_ = Instant();
        return scene_;
    }

    void drop_alerts_older_than(Duration age);
    void place_cursor(const MatchScreen& screen);
    Instant next_tick(Instant now) const;

    std::unique_ptr<Terminal> terminal_;
    Scene scene_;
    Controls controls_{scene_};
    Picture picture_;
    Instant redraw_at_ = never;
    std::optional<std::string> line_;
    Instant line_taken_at_;
    LineEditor input_set_aside_;  // holds the typed text while Ctrl-C's question is answered
    int rules_ply_ = 0;           // the ply at which the rules were shown
    bool has_news_ = false;       // a match or a page has been shown since the last line was typed
    bool has_hung_up_ = false;
};

}  // namespace ttt::client
