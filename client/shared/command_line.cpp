#include "client/shared/command_line.hpp"

#include <cstdlib>

#include "client/shared/pages/clocks.hpp"
#include "client/shared/pages/notation.hpp"

namespace ttt::client {
namespace {

template <class Value>
Value valid(const char* option, const Expected<Value>& value) {
    if (!value) {
        throw CLI::ValidationError(option, value.error().message);
    }
    return *value;
}

}  // namespace

CLI::Option* add_text(CLI::App& app, const std::string& name, std::optional<std::string>& target,
                      const std::string& description) {
    const auto store = [&target](const std::string& text) { target = text; };
    return app.add_option_function<std::string>(name, store, description)->type_name("NAME");
}

CommandLine::CommandLine() {
    app_.set_version_flag("--version", "ttt-client " TTT_VERSION);
    app_.require_subcommand(0, 1);
    app_.final_callback([this] {
        settle_server();
        settle_match();
    });
}

CLI::App& CommandLine::add_command(const std::string& name, const std::string& description, Action action) {
    CLI::App& command = *app_.add_subcommand(name, description);
    command.preparse_callback([this, action = std::move(action)](std::size_t) { action_ = action; });
    return command;
}

int CommandLine::run(int argc, const char* const* argv) {
    if (const auto status = parse_command_line(app_, argc, argv)) {
        return *status;
    }
    action_();
    return 0;
}

CLI::Option* CommandLine::add_server(CLI::App& app, const std::string& name, const std::string& description) {
    return add_text(app, name, server_, description)->type_name(name == "SERVER" ? "" : "SERVER");
}

void CommandLine::add_ca_file(CLI::App& app) {
    add_file(app, "--ca", options_.ca_file, "Trust the certificates in this PEM file, not the system's");
}

void CommandLine::add_invite_and_origin(CLI::App& app) {
    add_text(app, "--invite", options_.invite,
             "The server's invite phrase, for a new name, or to look on without one")
        ->type_name("PHRASE");
    add_number(app, "--origin", options_.origin, 0, 1,
               "Count rows and columns from 0 or from 1 (the default)");
}

void CommandLine::add_board(CLI::App& app) {
    add_text(app, "--variant", variant_, listed_names<Variant>() + " (default: classic)")->type_name("WORD");
    add_number(app, "--size", options_.settings.size, Board::min_size, Board::max_size,
               "The board's side, 3 to 20 (default: by variant)");
    add_number(app, "--win", options_.settings.win, Board::min_win, Board::max_win,
               "Marks in a row that win, 3 to 5 (default: by size)");
}

void CommandLine::add_rounds(CLI::App& app) {
    add_number(app, "--rounds", options_.settings.rounds, 1, max_rounds, "Rounds in the match (default: 1)");
}

void CommandLine::add_clock(CLI::App& app) {
    add_text(app, "--clock", clock_, "Minutes + seconds added for a move, such as 3+2; or 30/move; or none")
        ->type_name("CLOCK");
}

void CommandLine::add_swap2(CLI::App& app) {
    app.add_flag_callback(
        "--swap2", [this] { options_.settings.opening_rule = OpeningRule::swap2; },
        "Open five in a row by swap2 (default variant: exact)");
}

void CommandLine::add_start(CLI::App& app) {
    app.add_flag_callback(
        "--second", [this] { options_.settings.second = true; }, "Let the opponent move first");
    app.add_option("--opening", openings_,
                   "Begin with these moves, such as \"2,2 1,1\" or \"h8 i9\". Repeat it for more")
        ->type_name("CELLS")
        ->allow_extra_args(false);
}

void CommandLine::add_casual(CLI::App& app) {
    app.add_flag_callback(
        "--casual", [this] { options_.rated = false; }, "Play people without changing any rating");
}

void CommandLine::add_skill(CLI::App& app, const std::string& about_level) {
    CLI::Option* level = add_choice(app, "--level", level_, about_level);
    add_number(app, "--strength", options_.settings.strength, 1, max_strength,
               "The computer, more finely: from 1, a beginner, to 8, which is hard")
        ->excludes(level);
}

void CommandLine::forbid_start() const {
    if (has_start()) {
        throw CLI::ValidationError("online", "--second and --opening can't be chosen against whoever comes");
    }
}

void CommandLine::settle_server() {
    options_.is_server_named = server_.has_value();
    const char* variable = std::getenv("TTT_SERVER");
    const auto address =
        Addresses::parse(server_.value_or(variable != nullptr && *variable != '\0' ? variable : "localhost"));
    if (!address) {
        throw CLI::ValidationError(server_ ? "SERVER" : "TTT_SERVER", address.error().message);
    }

    options_.server = *address;
    if (!options_.ca_file.empty() && !address->tls()) {
        throw CLI::ValidationError("--ca", "it is for TLS, so put tls:// before the server's address");
    }
}

void CommandLine::settle_match() {
    options_.settings.variant = parse_variant(variant_.value_or(""));
    if (variant_ && !options_.settings.variant) {
        throw CLI::ValidationError("--variant", "'" + *variant_ + "' is not " + listed_names<Variant>());
    }
    RequestedSettings& asked = options_.settings;
    if (asked.opening_rule && !asked.variant) {
        asked.variant = Variant::exact;
    }
    if (clock_) {
        options_.settings = valid("--clock", with_clock(options_.settings, *clock_));
    }
    if (!checks_board_) {
        return;
    }
    const char* board_option = variant_ ? "--variant" : "--win";
    const Settings settings = valid(asked.opening_rule ? "--swap2" : board_option,
                                    settings_for(Opponent::computer, options_.settings));
    Openings openings;
    for (const std::string& cells : openings_) {
        openings.push_back(valid("--opening", parse_opening(cells, settings, options_.origin)));
    }
    if (const auto error = validate(openings, settings)) {
        throw CLI::ValidationError("--opening", error->message);
    }
    options_.openings = openings.empty() ? std::nullopt : std::optional(openings);
    options_.settings.level = level_;
}

}  // namespace ttt::client
