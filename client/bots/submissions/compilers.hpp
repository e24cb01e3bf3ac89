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

}  // namespace ttt::client
