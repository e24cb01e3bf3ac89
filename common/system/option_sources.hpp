#pragma once

#include <string>

#include <CLI/CLI.hpp>

namespace ttt {

// A flag that a variable or the settings file can set to true or false.
void add_switch(CLI::App& app, const std::string& name, bool& target, const std::string& description,
                bool when_given = true);

// After the command line has been parsed, gives each option that it left out its value from the
// environment (the prefix and MAX_CONNECTIONS for --max-connections), or else from the settings file, if one
// is named. Throws a `CLI::ValidationError` that names the source.
//
// CLI11's own sources rank the file above the environment, and stumble on a byte order mark.
void fill_from_other_sources(CLI::App& app, const std::string& prefix, const std::string& settings_file);

}  // namespace ttt
