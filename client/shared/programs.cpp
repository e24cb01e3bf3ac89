#include "client/shared/programs.hpp"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <stdexcept>
#include <system_error>
#include <tuple>
#include <utility>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fmt/format.h>

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

bool is_one_of(char byte, std::string_view bytes) {
    return bytes.find(byte) != std::string_view::npos;
}

bool can_run(const fs::path& file) {
    std::error_code ignored;
    return fs::is_regular_file(file, ignored) && ::access(file.c_str(), X_OK) == 0;
}

// `quote` is the open quotation mark, or 0.
bool needs_shell(char byte, char quote) {
    return quote != '\'' && is_one_of(byte, quote == '"' ? "$`\\" : "$`|&;<>()*?[~#\n");
}

}  // namespace

std::optional<fs::path> find_program(const std::string& name) {
    if (name.find('/') != std::string::npos) {
        return can_run(name) ? std::optional(fs::absolute(name)) : std::nullopt;
    }
    const char* variable = std::getenv("PATH");
    std::istringstream folders(variable != nullptr ? variable : "/usr/local/bin:/usr/bin:/bin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (const fs::path file = fs::path(folder) / name; can_run(file)) {
            return fs::absolute(file);
        }
    }
    return std::nullopt;
}

std::string own_program(const std::string& name) {
    const auto beside_us = find_program(fs::read_symlink("/proc/self/exe").replace_filename(name));
    const auto found = beside_us ? beside_us : find_program(name);
    if (!found) {
        throw std::runtime_error("this needs " + name +
                                 ", which is neither beside this program nor in $PATH");
    }
    return *found;
}

std::optional<Words> plain_words(const std::string& command) {
    Words words;
    bool is_in_word = false;
    bool is_escaped = false;
    char quote = 0;
    for (const char byte : command) {
        if (!is_escaped && quote == 0 && is_one_of(byte, " \t")) {
            is_in_word = false;
            continue;
        }
        if (!std::exchange(is_in_word, true)) {
            words.emplace_back();
        }
        const bool is_literal = std::exchange(is_escaped, false);
        if (!is_literal && needs_shell(byte, quote)) {
            return std::nullopt;
        }
        if (!is_literal && quote == 0 && byte == '\\') {
            is_escaped = true;
        } else if (!is_literal && is_one_of(byte, "'\"") && (quote == 0 || quote == byte)) {
            quote = quote == 0 ? byte : '\0';
        } else {
            words.back() += byte;
        }
    }
    const bool is_plain = quote == 0 && !is_escaped && !words.empty() && words.front() != "exec" &&
                          words.front().find('=') == std::string::npos;
    return is_plain ? std::optional(words) : std::nullopt;
}

Words words_to_run(const std::string& command, const Words& arguments) {
    std::string line = command;
    std::ranges::replace(line, '\n', ' ');  // a long command may be wrapped
    Words words = plain_words(line).value_or(
        Words{"/bin/sh", "-c", arguments.empty() ? line : line + R"( "$@")", "sh"});
    const auto program = find_program(words.front());
    if (!program) {
        throw std::runtime_error(words.front() + " is not a program that can be run here");
    }
    words.front() = *program;
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
}

std::vector<char*> pointers_to(Words& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

std::string shell_word(const std::string& text) {
    if (plain_words(text) == Words{text}) {
        return text;
    }
    std::string quoted = "'";
    for (const char byte : text) {
        quoted += byte == '\'' ? R"('\'')" : std::string(1, byte);
    }
    return quoted + "'";
}

pid_t fork_child(int signal, bool has_own_session) {
    const pid_t parent = ::getpid();
    const pid_t child = ::fork();
    if (child < 0) {
        throw std::system_error(errno, std::generic_category(), "cannot start a process");
    }
    if (child == 0 && ((has_own_session && ::setsid() < 0) || ::prctl(PR_SET_PDEATHSIG, signal) != 0 ||
                       ::getppid() != parent)) {
        ::_exit(1);
    }
    return child;
}

void exec_program(Words words, char* const* variables, const std::vector<int>& blocked) {
    for (const int signal : {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM}) {
        std::ignore = std::signal(signal, SIG_DFL);
    }
    sigset_t mask;
    ::sigemptyset(&mask);
    for (const int signal : blocked) {
        ::sigaddset(&mask, signal);
    }
    ::sigprocmask(SIG_SETMASK, &mask, nullptr);
    ::closefrom(STDERR_FILENO + 1);
    ::execve(words.front().c_str(), pointers_to(words).data(), variables);
    std::perror(words.front().c_str());
    ::_exit(1);
}

std::string end_text(int wait_status) {
    if (WIFEXITED(wait_status)) {
        return fmt::format("exited with status {}", WEXITSTATUS(wait_status));
    }
    const int signal = WTERMSIG(wait_status);
    const char* name = ::sigabbrev_np(signal);
    return name != nullptr
               ? fmt::format("was killed by signal {} (SIG{}, {})", signal, name, ::sigdescr_np(signal))
               : fmt::format("was killed by signal {}", signal);
}

Words whole_environment() {
    Words variables;
    for (char* const* variable = environ; *variable != nullptr; ++variable) {
        variables.emplace_back(*variable);
    }
    return variables;
}

Words environment_without_settings() {
    Words variables = whole_environment();
    std::erase_if(variables, [](const std::string& variable) { return variable.starts_with("TTT_"); });
    return variables;
}

}  // namespace ttt::client
