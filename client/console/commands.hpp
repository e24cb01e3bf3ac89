#pragma once

#include "client/console/options.hpp"
#include "client/shared/command_line.hpp"

namespace ttt::client {

// The console's subcommands. The gateway lets a visitor type all that the constructor adds, so whatever names
// a file, runs a program or picks a server belongs in `add_local_options`.
class ConsoleCommands {
public:
    explicit ConsoleCommands(CommandLine& line);
    ConsoleCommands(const ConsoleCommands&) = delete;
    ConsoleCommands& operator=(const ConsoleCommands&) = delete;
    ~ConsoleCommands() = default;

    void add_local_options();
    // Call after the command line has been parsed.
    ConsoleOptions options() const;

private:
    using Subcommand = ConsoleOptions::Subcommand;
    using Output = ConsoleOptions::Output;

    CLI::App& add_command(Subcommand command, const std::string& name, const std::string& description);
    void add_menu_options(CLI::App& app);
    void add_matches();
    CLI::App& add_report(Subcommand command, const std::string& name, const std::string& description);
    CLI::Option* add_csv(CLI::App& app);
    CLI::Option* add_match_id(CLI::App& app);
    CLI::App& add_tournament();
    void add_replay();
    void add_reports();

    CommandLine& line_;
    ConsoleOptions options_;
    std::string new_key_;
};

}  // namespace ttt::client
