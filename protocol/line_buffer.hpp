#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace ttt {

// Cuts a stream of bytes into lines. It holds at most one line and one turn's worth of bytes, as long
// as its owner takes every line before reading again, and stops once it has overflowed.
class LineBuffer {
public:
    explicit LineBuffer(std::size_t max_line_bytes) : max_line_bytes_(max_line_bytes) {}

    void append(std::string_view bytes);

    // The next whole line that isn't blank, without its ending. Valid until the buffer is next changed.
    std::optional<std::string_view> next_line();

    bool empty() const { return line_start_ == bytes_.size(); }
    void free_if_empty();

    // Whether `next_line` has met more bytes than the limit before an LF. No line comes after that.
    bool overflowed() const { return overflowed_; }

private:
    std::size_t max_line_bytes_;
    std::string bytes_;
    std::size_t line_start_ = 0;
    bool overflowed_ = false;
};

}  // namespace ttt
