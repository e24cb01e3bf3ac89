#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace ttt::client {

// A program's absolute path, and its arguments.
using Words = std::vector<std::string>;

// Finds a program as a shell would: by its path if the name has a slash, and else in $PATH.
std::optional<std::filesystem::path> find_program(const std::string& name);

// Another of our programs: beside this one, or else in $PATH. Throws if it is missing.
std::string own_program(const std::string& name);

// The words of a command that has no more of the shell's syntax than quotes and backslashes.
std::optional<Words> plain_words(const std::string& command);

// Returns the words that run the user's command, with `arguments` after its own. The arguments stay text,
// even where the command needs a shell. Throws if a plain command names no program.
Words words_to_run(const std::string& command, const Words& arguments = {});

// The pointers end with a null, as exec requires.
std::vector<char*> pointers_to(Words& words);

// Quotes the text as one shell word, for a command that the user is shown.
std::string shell_word(const std::string& text);

// `fork_child` and `exec_program` start our own programs, which need no supervisor.

// Forks a child that gets `signal` when this process ends in any way. Returns 0 in the child, and throws on
// failure. A child in its own session gets no signals from the keyboard.
pid_t fork_child(int signal, bool has_own_session = true);

// Runs the program in place of this process, with only the standard streams, and no signal ignored or blocked
// but `blocked`.
[[noreturn]] void exec_program(Words words, char* const* variables, const std::vector<int>& blocked = {});

// "exited with status 1", "was killed by signal 11 (SIGSEGV, Segmentation fault)"
std::string end_text(int wait_status);

// This process's variables, as NAME=VALUE.
Words whole_environment();
// Leaves out the TTT_ variables, which hold our programs' settings and secrets.
Words environment_without_settings();

}  // namespace ttt::client
