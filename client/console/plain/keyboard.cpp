#include "client/console/plain/plain_view.hpp"
#include "common/charset.hpp"
#include "common/text.hpp"

namespace ttt::client {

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
    // The ellipsis keeps the start of an overlong line from being taken as an answer.
    lines_.push_back(printable(trimmed(*decode_text(partial_, "UTF-8"))) + (overlong_ ? "\u2026" : ""));
    partial_.clear();
    overlong_ = false;
}

}  // namespace ttt::client
