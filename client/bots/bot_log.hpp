#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <utility>

namespace ttt::client {

// Makes each line printable, and ends it with a newline.
std::string printable_lines(std::string_view output);

// What a program has printed, as printable text, with our own remarks after "--".
class BotLog {
public:
    static constexpr std::int64_t max_bytes = std::int64_t{1000} * 1000;

    // Logs to standard error.
    BotLog() = default;

    // Keeps the latest lines, for `take`.
    static BotLog in_memory();
    std::string take() { return std::exchange(kept_, {}); }

    // Appends to the file. Throws if the file can't be opened.
    explicit BotLog(const std::filesystem::path& file);

    // The heading is written only when an entry follows it.
    void set_heading(std::string heading);

    // The line is dropped if the log is full.
    void add_line(std::string_view line);

    // Faults need no limit, since a round has at most one.
    void add_fault(const std::string& note);

private:
    void write(const std::string& line);

    std::ofstream file_;
    bool is_in_memory_ = false;
    std::string kept_;
    std::int64_t bytes_ = 0;
    std::string heading_;
    bool has_written_heading_ = true;
};

}  // namespace ttt::client
