#include "client/plain/keyboard.hpp"

#include "common/text.hpp"

namespace ttt {

void Keyboard::feed(std::string_view bytes) {
    for (const char byte : bytes) {
        if (byte == '\n') {
            end_line();
        } else if (partial_.size() < max_line_bytes) {
            partial_ += byte == '\t' ? ' ' : byte;
        } else if (byte != ' ' && byte != '\r') {
            overlong_ = true;
        }
    }
}

void Keyboard::end() {
    if (!partial_.empty()) {
        end_line();
    }
    ended_ = true;
}

std::optional<std::string> Keyboard::peek() const {
    return lines_.empty() ? std::nullopt : std::optional(lines_.front());
}

void Keyboard::end_line() {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    const std::string_view line =
        std::string_view(partial_).substr(partial_.starts_with(byte_order_mark) ? 3 : 0);
    // The mark keeps the start of an overlong line from passing for an answer.
    lines_.push_back(printable(trimmed(line)) + (overlong_ ? "\u2026" : ""));
    partial_.clear();
    overlong_ = false;
}

}  // namespace ttt
