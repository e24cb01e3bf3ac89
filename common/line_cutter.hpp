#pragma once

#include <string>
#include <string_view>

namespace ttt {

// Cuts what another program prints into lines, which may end in any way. Blank ones are passed over.
class LineCutter {
public:
    static constexpr std::size_t max_line_bytes = 4096;

    // Calls `take` with each line that these bytes complete. A line that is too long is cut, and ends with
    // "...".
    void feed(std::string_view bytes, auto take) {
        while (!bytes.empty()) {
            const std::string_view piece = bytes.substr(0, bytes.find_first_of("\r\n"));
            line_ += piece.substr(0, max_line_bytes + 1 - line_.size());
            if (piece.size() == bytes.size()) {
                return;
            }
            bytes.remove_prefix(piece.size() + 1);
            flush(take);
        }
    }

    // Ends the unfinished line, and passes it to `take`.
    void flush(auto take) {
        constexpr std::string_view ellipsis = "...";
        if (line_.size() > max_line_bytes) {
            line_.replace(max_line_bytes - ellipsis.size(), std::string::npos, ellipsis);
        }
        if (!line_.empty()) {
            take(std::string_view(line_));
            line_.clear();
        }
    }

    const std::string& unfinished() const { return line_; }

private:
    std::string line_;
};

}  // namespace ttt
