#pragma once

#include "client/bots/process/sandbox.hpp"
#include "client/bots/submissions/source.hpp"

namespace ttt::client {

// The caller fills in both jobs' `files`. The build prints its output as a tar file, so it needs no lasting
// place to write.
struct Recipe {
    Job build;
    Job run;
};

// Builds `main` with the `helpers` in its language, all below `files`. The build's output must be unpacked in
// `output`, which is relative to `files`. Throws if the compiler is missing.
Recipe recipe_for(const Source& main, const std::vector<Source>& helpers, const std::filesystem::path& files,
                  const std::string& output);

// Makes a copy of a student's file fit for a compiler on Linux: UTF-8, and in Java named after its public
// class.
void fit_for_compiler(Source& source);

// Writes the smallest program of that kind in the folder.
Source write_empty_program(FileKind kind, const std::filesystem::path& folder);

struct MissingProgram : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// A #! line names something that isn't installed, and is no language that we know of.
struct UnknownInterpreter : MissingProgram {
    using MissingProgram::MissingProgram;
};

struct HowToRun {
    Job job;      // the caller fills in `files`
    Words check;  // a command that only starts the interpreter; empty if none is known
};

// A loose bot is run with Python's own modules first, since a file beside the bot may share a module's name.
enum class OwnModules : std::uint8_t { first, last };

// The source runs from its own folder, whatever its line endings, and must need no compiler. Throws if its
// interpreter is missing.
HowToRun how_to_run(const Source& source, OwnModules own_modules);

// Returns the first of `names` in $PATH. Throws if there is none, naming the file that needs it.
std::string required_program(const std::filesystem::path& for_file, std::initializer_list<std::string> names);

// Adds the program, and gives its real path. For Python and Node.js that may not be the one in $PATH, where
// pyenv and the like put a script.
std::string add_program(Job& job, const std::string& path);

// Java's garbage collector would otherwise use every core, and let garbage grow past our memory limit.
inline const Words java_options{"-XX:+UseSerialGC", "-Xms32m"};

}  // namespace ttt::client
