#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace ttt::client {

// A program's absolute path, and its arguments.
using Words = std::vector<std::string>;

// As a shell would: by its path if the name has a slash, and else in $PATH.
std::optional<std::filesystem::path> find_program(const std::string& name);

// Another of our programs: beside this one, or else in $PATH. Throws if it is missing.
std::string own_program(const std::string& name);

// The words of a command that has no more of the shell's syntax than quotes and backslashes.
std::optional<Words> plain_words(const std::string& command);

// What runs the user's command, with these arguments after its own. The arguments stay text, even where the
// command needs a shell. Throws if a plain command names no program.
Words words_to_run(const std::string& command, const Words& arguments = {});

// With a null after them, as exec takes them.
std::vector<char*> pointers_to(Words& words);

// As one word for a shell, in a command that the user is shown.
std::string shell_word(const std::string& text);

// For our own programs, which need no supervisor.

// Forks a process that gets `signal` when this one ends in any way, and gives 0 in it. Throws if it can't. In
// a session of its own, it hears nothing from the keyboard.
pid_t fork_child(int signal, bool has_own_session = true);

// Runs the program in place of this process, with only the standard streams, and no signal ignored or blocked
// but `blocked`.
[[noreturn]] void become(Words words, char* const* variables, const std::vector<int>& blocked = {});

}  // namespace ttt::client
