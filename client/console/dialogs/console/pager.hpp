#pragma once

#include "client/console/dialogs/console/console.hpp"

namespace ttt::client {

// Asks for a row or another page.
class Pager {
public:
    static constexpr int rows_per_page = 8;

    // A list that `changes` is fetched again and again, if the view can redraw it in place.
    explicit Pager(Console& console, bool changes = false)
        : console_(console), refreshes_(changes && console.redraws()) {}

    const request::Page& page() const { return page_; }
    bool is_done() const { return is_done_; }

    // From now on any other text is an answer too, which `ask` gives as the row after the last.
    void take_text(std::string hint) { text_hint_ = std::move(hint); }
    const std::string& text() const { return text_; }

    // The index of the chosen row. Nothing if the page should be fetched again, or the player is done.
    std::optional<std::size_t> ask(const std::string& purpose, std::size_t rows, std::size_t longest_list);

private:
    std::string choices_text(const std::string& purpose, std::size_t rows, bool has_next) const;
    std::optional<std::string> answer_unless_stale(const Prompt& prompt);

    Console& console_;
    bool refreshes_;
    request::Page page_{rows_per_page};
    std::string text_hint_;
    std::string text_;
    bool is_done_ = false;
};

}  // namespace ttt::client
