#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// What can be told of a student's file without running it.
namespace ttt::client {

enum class FileKind : std::uint8_t {
    other,
    python,
    javascript,
    shell,
    script,  // with a #! line
    jar,
    binary,
    c,
    cpp,
    java,
    csharp,
    header,
    unsupported,  // source in another language
};

struct Source {
    std::filesystem::path path;
    FileKind kind = FileKind::other;
    std::string text;  // the file's start, as bytes for a binary; empty for an unknown kind

    bool needs_compiler() const { return kind >= FileKind::c && kind <= FileKind::csharp; }
    bool is_built() const { return kind == FileKind::jar || kind == FileKind::binary; }
    bool is_program() const { return kind != FileKind::other && kind != FileKind::header; }

    // True for a script, a built program, or source with a main function.
    bool can_start() const;

    // Whether the program seems to read turns from standard input.
    bool reads_turns() const;
    bool reads_input() const;

    bool is_kit() const;

    // Whether the file is one of our starters, just as it was handed out.
    bool is_starter() const;

    // True for a unit test, or the kit for trying a bot.
    bool is_test() const;

    bool seems_a_bot() const;

    // Whether a line that is no comment imports that file or folder, or names it.
    bool loads(const std::filesystem::path& file) const;
    bool imports(const std::filesystem::path& file) const;

    // In Java: the word after the last `keyword` outside any braces, before any `until`, such as a class's
    // name.
    std::optional<std::string> declared(std::string_view keyword, std::string_view until = {}) const;
};

// Throws if it can't be read.
Source read_source(const std::filesystem::path& file);

// Whether the file's name says nothing about whose bot it is.
bool is_generic(const std::filesystem::path& file);
bool is_named_after_the_game(const std::filesystem::path& file);

// True for a hidden file, a system file or a backup.
bool is_stray(const std::filesystem::path& file);

// Returns the files of a known kind in the folder and below it, in order.
std::vector<Source> sources_below(const std::filesystem::path& folder);

}  // namespace ttt::client
