#include "client/bots/submissions/source.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "common/charset.hpp"
#include "common/line_cutter.hpp"
#include "common/system/crypto.hpp"
#include "common/system/start_of_file.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

bool is_word_byte(char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_' || (byte & 0x80) != 0;
}

// Returns where the word ends, if the text has it as a whole word.
std::optional<std::size_t> end_of_word(std::string_view text, std::string_view word) {
    const auto is_in_a_word = [&](std::size_t index) {
        return index < text.size() && is_word_byte(text[index]);
    };
    for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        if (!is_in_a_word(at - 1) && !is_in_a_word(at + word.size())) {
            return at + word.size();
        }
    }
    return std::nullopt;
}

bool has_word(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return end_of_word(text, word).has_value(); });
}

// Lines that are comments are passed over.
bool any_line(std::string_view text, auto is_it) {
    bool is_found = false;
    const auto look_at = [&](std::string_view whole) {
        const std::string_view line = trimmed(whole);
        const bool is_comment = line.starts_with("//") || line.starts_with("/*") || line.starts_with("* ") ||
                                (line.starts_with('#') && !has_word(line, {"include"}));
        is_found = is_found || (!is_comment && is_it(whole));
    };
    LineCutter lines;
    lines.feed(text, look_at);
    lines.flush(look_at);
    return is_found;
}

bool is_quoted_in(std::string_view line, const std::string& name) {
    const auto is_edge = [&](std::size_t index) {
        return index < line.size() && std::string_view("\"'/").find(line[index]) != std::string_view::npos;
    };
    for (auto at = line.find(name); at != std::string_view::npos; at = line.find(name, at + 1)) {
        if (is_edge(at - 1) && is_edge(at + name.size()) && !line.substr(0, at).ends_with("../")) {
            return true;
        }
    }
    return false;
}

// Replaces each Java-style comment and literal with a space.
std::string without_comments_and_literals(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> pairs{
        {{"//", "\n"}, {"/*", "*/"}, {R"(""")", R"(""")"}, {"\"", "\""}, {"'", "'"}}};
    std::string code;
    while (!text.empty()) {
        const auto* const pair =
            std::ranges::find_if(pairs, [&](const auto& one) { return text.starts_with(one.first); });
        code += pair == pairs.end() ? text.front() : ' ';
        std::size_t end = pair == pairs.end() ? 1 : pair->first.size();
        while (pair != pairs.end() && end < text.size() && !text.substr(end).starts_with(pair->second)) {
            end += text[end] == '\\' && pair->first.front() != '/' ? 2 : 1;
        }
        text.remove_prefix(std::min(text.size(), end + (pair == pairs.end() ? 0 : pair->second.size())));
    }
    return code;
}

FileKind kind_by_ending(const fs::path& file) {
    using enum FileKind;
    static const std::map<std::string, FileKind> kinds{{".py", python},
                                                       {".js", javascript},
                                                       {".mjs", javascript},
                                                       {".cjs", javascript},
                                                       {".sh", shell},
                                                       {".jar", jar},
                                                       {".c", c},
                                                       {".cc", cpp},
                                                       {".cpp", cpp},
                                                       {".cxx", cpp},
                                                       {".java", java},
                                                       {".cs", csharp},
                                                       {".h", header},
                                                       {".hh", header},
                                                       {".hpp", header},
                                                       {".go", unsupported},
                                                       {".kt", unsupported},
                                                       {".rs", unsupported},
                                                       {".swift", unsupported},
                                                       {".ipynb", unsupported}};
    const auto found = kinds.find(ascii_lower(file.extension().string()));
    return found == kinds.end() ? other : found->second;
}

FileKind kind_of(const fs::path& file) {
    constexpr std::size_t enough = 8;
    if (const FileKind kind = kind_by_ending(file); kind != FileKind::other) {
        return kind;
    }
    const std::string start = start_of_file(file, enough);
    if (start.starts_with("\177ELF")) {
        return file.extension() == ".o" || file.extension() == ".so" ? FileKind::other : FileKind::binary;
    }
    return decode_text(start, "UTF-8")->starts_with("#!") ? FileKind::script : FileKind::other;
}

}  // namespace

// C# may begin with its statements, and no Main.
bool Source::can_start() const {
    const auto has_main = [this](std::string_view line) {
        const auto end = end_of_word(line, kind == FileKind::csharp ? "Main" : "main");
        return end && trimmed(line.substr(*end)).starts_with('(');
    };
    const auto is_statement = [](std::string_view line) {
        return line.starts_with("while") || line.starts_with("for") || line.starts_with("Console.");
    };
    return needs_compiler()
               ? any_line(text, has_main) || (kind == FileKind::csharp && any_line(text, is_statement))
               : is_program();
}

bool Source::reads_input() const {
    return is_built() || has_word(text, {"stdin", "input", "fileinput", "read", "cin", "scanf", "getchar",
                                         "System.in", "Console"});
}

bool Source::reads_turns() const {
    return is_built() ||
           (reads_input() && (has_word(text, {"json", "JSON", "legal", "opponent_row", "opponentRow"}) ||
                              text.find("\"[[") != std::string::npos || kind == FileKind::shell));
}

bool Source::is_kit() const {
    return ascii_lower(path.stem().string()).starts_with("try_bot");
}

bool Source::is_starter() const {
    constexpr std::size_t longest_starter = 4096;
    // Of protocol/examples/starters, without white space. A unit test keeps them true.
    constexpr std::array hashes{
        "49b2427d67f4f1909f32626bba0868fd960bf34f34ba322e0a4826f2b03e7f7a",   // bot.py
        "6c955f18c8915146d3f6200bd2fa02b5f19f21a9f691a284f26d2765f18ba60a",   // bot.c
        "fc877c68ce3b11f0e835eae50bc68c18c264f9664b39c3aea7dc57a9f1d57a7a",   // bot.cpp
        "0e8bc329be763afb104f3b3dba803865d6bc70f7c38a25bde2064215ca90cdd3",   // Bot.java
        "abb64873dbb8b7196ac0188e1609d9211d32952afcfe1f81669a0a2e312963c8"};  // Bot.cs
    if (text.size() > longest_starter) {
        return false;
    }
    std::string code = text;
    std::erase_if(code, [](unsigned char letter) { return letter <= ' '; });
    return std::ranges::count(hashes, sha256_hex(code)) > 0;
}

bool Source::is_test() const {
    std::string words = path.stem().string() + ' ' + path.parent_path().filename().string();
    const bool is_in_camel_case =
        path.stem().string().ends_with("Test") || path.stem().string().ends_with("Tests");
    std::ranges::replace(words, '_', ' ');
    const bool is_named_so = is_in_camel_case || has_word(ascii_lower(words), {"test", "tests", "testbot",
                                                                               "tester", "conftest", "spec"});
    return is_kit() || (is_named_so && has_word(text, {"assert", "Assert", "unittest", "pytest", "junit",
                                                       "gtest", "catch2", "doctest", "expect", "Popen"}));
}

bool Source::seems_a_bot() const {
    return can_start() && !is_test() && (reads_turns() || is_generic(path));
}

bool Source::imports(const fs::path& file) const {
    const std::string stem = file.stem();
    const FileKind other = kind_by_ending(file);
    const bool is_module =
        other == kind || !file.has_extension() || (kind == FileKind::script && other != FileKind::other);
    const auto does = [&](std::string_view line) {
        if (kind == FileKind::java || kind == FileKind::csharp) {
            return other == kind && has_word(line, {stem});
        }
        // A header brings in the source file of the same name.
        if (needs_compiler() || kind == FileKind::header) {
            return has_word(line, {"include"}) && line.find('"') != std::string_view::npos &&
                   has_word(line, {stem}) &&
                   (other == FileKind::c || other == FileKind::cpp || other == FileKind::header ||
                    !file.has_extension());
        }
        // Of "from a import b", only a can be a file here.
        const bool is_from = trimmed(line).starts_with("from ") && !trimmed(line).starts_with("from . ");
        return is_module && has_word(line, {"import", "require", "import_module", "__import__"}) &&
               has_word(is_from ? line.substr(0, line.find(" import")) : line, {stem});
    };
    return !is_built() && text.find(stem) != std::string::npos && any_line(text, does);
}

bool Source::loads(const fs::path& file) const {
    const std::string name = file.filename();
    if (is_built()) {
        return file.has_extension() && has_word(text, {name});
    }
    const auto names_it = [&](std::string_view line) {
        return is_quoted_in(line, name) ||
               (kind == FileKind::shell && file.has_extension() && has_word(line, {name}));
    };
    return imports(file) || (text.find(name) != std::string::npos && any_line(text, names_it));
}

std::optional<std::string> Source::declared(std::string_view keyword, std::string_view until) const {
    const std::string code = without_comments_and_literals(text);
    std::string outer;
    std::ptrdiff_t depth = 0;
    for (const char byte : std::string_view(code).substr(0, until.empty() ? code.size() : code.find(until))) {
        depth += (byte == '{' ? 1 : 0) - (byte == '}' ? 1 : 0);
        outer += depth == 0 && byte != '\n' ? byte : ' ';
    }
    std::optional<std::string> name;
    for (std::string_view rest = outer; const auto after = end_of_word(rest, keyword);) {
        rest = trimmed(rest.substr(*after));
        name.emplace(rest.begin(), std::ranges::find_if(
                                       rest, [](char byte) { return !is_word_byte(byte) && byte != '.'; }));
    }
    return name;
}

bool is_named_after_the_game(const fs::path& file) {
    constexpr std::array stems{"tictactoe", "tic_tac_toe", "tic-tac-toe", "ttt"};
    return std::ranges::count(stems, ascii_lower(file.stem().string())) > 0;
}

bool is_generic(const fs::path& file) {
    constexpr std::array stems{"bot", "main", "program", "solution"};
    return std::ranges::count(stems, ascii_lower(file.stem().string())) > 0 || is_named_after_the_game(file);
}

Source read_source(const fs::path& file) {
    constexpr std::size_t most_text = std::size_t{1} << 20U;
    constexpr std::size_t most_bytes = std::size_t{64} << 20U;
    Source source{file, fs::is_regular_file(file) ? kind_of(file) : FileKind::other};
    if (source.is_built()) {
        source.text = start_of_file(file, most_bytes);
    } else if (source.kind != FileKind::other) {
        const auto text = decode_text(start_of_file(file, most_text));
        source.text = text ? *text : "";
    }
    return source;
}

bool is_stray(const fs::path& file) {
    const std::string name = file.filename();
    return name.starts_with('.') || (name.starts_with("__") && !name.ends_with(".py")) ||
           name.ends_with('~') || name.ends_with(".bak") || name.ends_with(".orig");
}

std::vector<Source> sources_below(const fs::path& folder) {
    constexpr int most_entries = 10'000;
    std::vector<Source> sources;
    int entries = 0;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied);
         entry != fs::end(entry) && ++entries <= most_entries; ++entry) {
        if (is_stray(entry->path()) || entry->is_symlink()) {
            entry.disable_recursion_pending();
        } else if (Source source = read_source(entry->path()); source.kind != FileKind::other) {
            sources.push_back(std::move(source));
        }
    }
    std::ranges::sort(sources, {}, &Source::path);
    return sources;
}

}  // namespace ttt::client
