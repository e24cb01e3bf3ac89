#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>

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

}  // namespace ttt::client
