#include "protocol/line_buffer.hpp"

#include "common/text.hpp"

namespace ttt {

void LineBuffer::append(std::string_view bytes) {
    bytes_.erase(0, line_start_);
    line_start_ = 0;
    bytes_ += bytes;
}

std::optional<std::string_view> LineBuffer::next_line() {
    while (true) {
        const std::string_view rest = std::string_view(bytes_).substr(line_start_);
        const std::string_view line = rest.substr(0, rest.find('\n'));
        overflowed_ = line.size() > max_line_bytes_;
        if (overflowed_ || line.size() == rest.size()) {
            return std::nullopt;
        }
        line_start_ += line.size() + 1;
        if (const std::string_view content = trimmed(line); !content.empty()) {
            return content;
        }
    }
}

void LineBuffer::free_if_empty() {
    if (empty()) {
        std::string().swap(bytes_);
        line_start_ = 0;
    }
}

}  // namespace ttt
