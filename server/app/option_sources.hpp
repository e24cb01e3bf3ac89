#pragma once

#include <map>
#include <string>

#include <CLI/CLI.hpp>

namespace ttt {

// Throws a `CLI::ValidationError` that names the file.
std::map<std::string, std::string> read_settings(const std::string& path);

// After the command line has been parsed, gives each option that it left out its value from the
// environment (TTT_MAX_CONNECTIONS for --max-connections), or else from the settings file, if one is
// named. Throws a `CLI::ValidationError` that names the source.
//
// CLI11's own sources rank the file above the environment, and stumble on a byte order mark.
void fill_from_other_sources(CLI::App& app, const std::string& settings_file);

}  // namespace ttt
