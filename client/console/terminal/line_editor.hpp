#pragma once

#include <string>
#include <string_view>

#include "client/console/terminal/key.hpp"

namespace ttt::client {

// The line that is being typed.
class LineEditor {
public:
    static constexpr std::size_t max_bytes = 1000;

    // Returns false for a key that the caller must handle: Enter, and any key that an empty line has no use
    // for. Every key in a paste is handled here, so a paste never ends a line.
    bool press(const Key& key);

    void insert(std::string_view bytes);

    // Returns the line, trimmed and printable, and empties the editor.
    std::string take();

    bool empty() const { return text_.empty(); }
    bool is_pasting() const { return is_pasting_; }
    const std::string& text() const { return text_; }
    std::string_view before_caret() const { return std::string_view(text_).substr(0, caret_); }

private:
    void paste(const Key& key);
    bool edit(Key::Kind kind);
    void erase_back_to(std::size_t place);

    std::string text_;
    std::size_t caret_ = 0;
    bool is_pasting_ = false;
};

}  // namespace ttt::client
