#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/shared/options.hpp"
#include "common/system/command_line.hpp"

namespace ttt::client {

CLI::Option* add_text(CLI::App& app, const std::string& name, std::optional<std::string>& target,
                      const std::string& description);

// The command line of ttt-client, to which the console and the bots add their subcommands. It has the options
// that they share.
class CommandLine {
public:
    // Runs once the line has been read. It throws, with a message for the user, on any failure.
    using Action = std::function<void()>;

    CommandLine();
    CommandLine(const CommandLine&) = delete;
    CommandLine& operator=(const CommandLine&) = delete;
    ~CommandLine() = default;

    CLI::App& app() { return app_; }
    CLI::App& add_command(const std::string& name, const std::string& description, Action action);
    void set_action(Action action) { action_ = std::move(action); }
    // Keeps alive the object that a subcommand's options refer to.
    void own(std::shared_ptr<void> commands) { owned_.push_back(std::move(commands)); }
    // Gives the exit status.
    int run(int argc, const char* const* argv);

    // The options are complete only after the command line has been parsed.
    CommonOptions& options() { return options_; }

    CLI::Option* add_server(CLI::App& app, const std::string& name, const std::string& description);
    void add_ca_file(CLI::App& app);
    void add_invite_and_origin(CLI::App& app);
    void add_board(CLI::App& app);
    void add_rounds(CLI::App& app);
    void add_clock(CLI::App& app);
    void add_swap2(CLI::App& app);
    void add_start(CLI::App& app);
    void add_casual(CLI::App& app);
    void add_skill(CLI::App& app, const std::string& about_level);

    // These accessors serve a subcommand's own checks.
    std::optional<std::string>& server_text() { return server_; }
    bool has_clock() const { return clock_.has_value(); }
    bool has_start() const { return options_.settings.second || !openings_.empty(); }
    // Throws if `has_start()`, since --second and --opening can't be chosen against an unknown opponent.
    void forbid_start() const;
    // A file of games has its own board, so the command line's board isn't checked.
    void leave_board_unchecked() { checks_board_ = false; }

private:
    void settle_server();
    void settle_match();

    CLI::App app_{
        "Tic-tac-toe against friends, strangers or the computer. With no subcommand, opens the menu.",
        "ttt-client"};
    std::vector<std::shared_ptr<void>> owned_;
    Action action_;
    CommonOptions options_;
    std::optional<std::string> server_;
    std::optional<std::string> variant_;
    std::optional<std::string> clock_;
    std::vector<std::string> openings_;
    Level level_ = default_level;
    bool checks_board_ = true;
};

}  // namespace ttt::client
