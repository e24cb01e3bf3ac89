#pragma once

#include "client/bots/process/sandbox.hpp"
#include "client/bots/submissions/source.hpp"

namespace ttt::client {

// Both jobs lack their files. The build prints what it has made as a tar file, so it needs nowhere to write
// that outlasts it.
struct Recipe {
    Job build;
    Job run;
};

// For `main` and the `helpers` that are of its language, all below `files`. What is made must be unpacked in
// `output`, which is relative to that. Throws if the compiler is missing.
Recipe recipe_for(const Source& main, const std::vector<Source>& helpers, const std::filesystem::path& files,
                  const std::string& output);

// Makes a copy of a student's file fit for a compiler on Linux: UTF-8, and in Java named after its public
// class.
void fit_for_compiler(Source& source);

// The least program of that kind, written in the folder.
Source write_empty_program(FileKind kind, const std::filesystem::path& folder);

struct MissingProgram : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// A #! line names something that isn't installed, and is no language that we know of.
struct UnknownInterpreter : MissingProgram {
    using MissingProgram::MissingProgram;
};

struct HowToRun {
    Job job;      // less its files
    Words check;  // starts its interpreter to no effect; empty if that isn't known
};

// A loose bot is run with Python's own modules first, since a file beside it may have the name of one.
enum class OwnModules : std::uint8_t { first, last };

// From its own folder, whatever its line endings. It must need no compiler. Throws if its interpreter is
// missing.
HowToRun how_to_run(const Source& source, OwnModules own_modules);

// The first of these in $PATH. Throws if there is none, saying who needs it.
std::string required_program(const std::filesystem::path& for_file, std::initializer_list<std::string> names);

// Adds the program, and gives its real path. For Python and Node.js that may not be the one in $PATH, where
// pyenv and the like put a script.
std::string add_program(Job& job, const std::string& path);

// The collector would otherwise use every core, and let garbage grow past our limit before it ran.
inline const Words java_options{"-XX:+UseSerialGC", "-Xms32m"};

}  // namespace ttt::client
