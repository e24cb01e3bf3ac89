#include "client/console/commands.hpp"

#include <limits>

#include <unistd.h>

#include "client/console/records/game_file.hpp"
#include "common/random.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

constexpr const char* examples = R"(Examples:
  ttt-client 192.168.1.20                 the menu, on a friend's server
  ttt-client 192.168.1.20 K7QM2X          straight into a tournament there
  ttt-client computer --level hard        one match against the computer
  ttt-client online --variant ultimate    one match of Ultimate against whoever comes
  ttt-client online --clock 3+2           three minutes each, and two seconds a move
  ttt-client puzzle --daily               today's puzzle
  ttt-client replay --file game.sgf       see where a game turned
  ttt-client tournament --code K7QM2X --follow
  ttt-client computer --bot mine.py       play your own bot
  ttt-client grade --out results export.zip
  ttt-client stats tls://example.org --csv)";

}  // namespace

ConsoleCommands::ConsoleCommands(CommandLine& line) : line_(line) {
    CLI::App& menu = line.app();
    menu.footer(examples);
    line.set_action([this] { run_console(options()); });
    add_menu_options(menu);
    line.add_board(menu);
    line.add_swap2(menu);
    line.add_clock(menu);
    line.add_start(menu);
    line.add_casual(menu);
    add_text(menu, "--code", options_.tournament, "A tournament's code, to enter it or to show it")
        ->type_name("CODE");

    add_matches();
    add_reports();
}

void ConsoleCommands::add_local_options() {
    std::vector<CLI::App*> commands = line_.app().get_subcommands([](const CLI::App*) { return true; });
    commands.push_back(&line_.app());
    for (CLI::App* command : commands) {
        line_.add_server(*command, "SERVER",
                         "HOST, HOST:PORT or [IPv6]:PORT, after tls:// for TLS; or several, with commas "
                         "(default: $TTT_SERVER, else localhost)");
        line_.add_ca_file(*command);
    }

    add_text(line_.app(), "CODE", options_.tournament,
             "Go straight into the tournament, or the friend's match")
        ->type_name("")
        ->check([](const std::string& text) {
            return has_form_of_code(text)
                       ? ""
                       : excerpt(text) + " is no command, and no code of six letters and digits";
        });

    CLI::App& replay = *line_.app().get_subcommand("replay");
    replay.get_option("--match")->required(false);
    add_file(replay, "--file", options_.game_file,
             "In place of a match, the games in this file: SGF, PSQ, REC, PlayOK's, or a list of moves")
        ->excludes("--match");
    add_file(replay, "--results", options_.results_folder,
             "From this folder of an arena's, not from a server")
        ->type_name("FOLDER")
        ->excludes("SERVER");

    CLI::App& trust = line_.add_command("trust", "Accept the new key of a server that was replaced",
                                        [this] { run_trust(line_.options().server, new_key_); });
    line_.add_server(trust, "SERVER", "As you give it to play (default: $TTT_SERVER, else localhost)");
    trust.add_option("--key", new_key_, "Its fingerprint, as the server's log shows it")
        ->type_name("SHA256:...")
        ->required();
}

ConsoleOptions ConsoleCommands::options() const {
    ConsoleOptions all = options_;
    static_cast<CommonOptions&>(all) = line_.options();
    all.visit = Visit::from_environment();
    return all;
}

CLI::App& ConsoleCommands::add_command(Subcommand command, const std::string& name,
                                       const std::string& description) {
    CLI::App& app = line_.add_command(name, description, [this, command] {
        options_.command = command;
        run_console(options());
    });
    add_menu_options(app);
    return app;
}

void ConsoleCommands::add_menu_options(CLI::App& app) {
    add_text(app, "--name", line_.options().name, "Play under this name");
    app.add_flag_callback(
        "--plain", [this] { options_.plain = true; }, "Ask and answer line by line, not on a full screen");
    line_.add_invite_and_origin(app);
}

void ConsoleCommands::add_matches() {
    CLI::App& computer = add_command(Subcommand::computer, "computer", "Play one match against the computer");
    CLI::App& online = add_command(Subcommand::online, "online", "Play one match against whoever comes");
    for (CLI::App* match : {&computer, &online}) {
        line_.add_board(*match);
        line_.add_swap2(*match);
        line_.add_rounds(*match);
        line_.add_clock(*match);
    }
    line_.add_start(computer);
    computer.add_flag("--resume", options_.resumes_paused, "Go on with the match that you set aside last");
    line_.add_skill(computer, "easy, medium (the default) or hard");
    line_.add_casual(online);
    online.callback([this] { line_.forbid_start(); });

    CLI::App& puzzle =
        add_command(Subcommand::puzzle, "puzzle", "Retry your own mistakes, and solve puzzles");
    line_.add_board(puzzle);
    puzzle.add_flag("--daily", options_.wants_daily, "Begin with today's puzzle");
}

CLI::App& ConsoleCommands::add_report(Subcommand command, const std::string& name,
                                      const std::string& description) {
    CLI::App& app = add_command(command, name, description);
    app.add_flag_callback(
        "--json", [this] { options_.output = Output::json; }, "Print the server's messages as JSON");
    return app;
}

CLI::Option* ConsoleCommands::add_csv(CLI::App& app) {
    return app.add_flag_callback(
                  "--csv", [this] { options_.output = Output::csv; }, "Print CSV")
        ->excludes("--json");
}

CLI::Option* ConsoleCommands::add_match_id(CLI::App& app) {
    return app.add_option("--match", options_.match, "The match's id, as lobby and history show it")
        ->type_name("ID");
}

CLI::App& ConsoleCommands::add_tournament() {
    CLI::App& app = add_report(Subcommand::tournament, "tournament",
                               "Show a tournament's standings, or list the tournaments");
    CLI::Option* code =
        add_text(app, "--code", options_.tournament, "The tournament's code")->type_name("CODE");
    CLI::Option* csv = add_csv(app)->needs(code);
    using Part = ConsoleOptions::TournamentPart;
    const auto add_part = [&](const char* flag, Part part, const char* description) {
        return app.add_flag_callback(
                      flag, [this, part] { options_.tournament_part = part; }, description)
            ->needs(code);
    };
    CLI::Option* pairings = add_part("--pairings", Part::pairings, "Every pairing, with its match's id");
    CLI::Option* crosstable =
        add_part("--crosstable", Part::crosstable, "The wall chart, with a round robin's schedule")
            ->excludes(pairings)
            ->excludes("--json");
    CLI::Option* series =
        add_part("--series", Part::series, "The table of its whole series")->excludes(pairings, crosstable);
    app.add_flag("--follow", options_.follows,
                 "For a projector: the standings beside live boards, to the end")
        ->needs(code)
        ->excludes(csv, pairings, crosstable, series);
    return app;
}

void ConsoleCommands::add_replay() {
    CLI::App& app = add_report(Subcommand::replay, "replay",
                               "Step through an ended match or a file of games, with a review");
    line_.add_board(app);
    CLI::Option* match = add_match_id(app)->required();  // until `add_local_options` gives another source
    add_number(app, "--round", options_.round, 1, max_games_in_a_file,
               "Begin with this round or game of a file, or print only it");
    app.add_flag_callback(
           "--sgf", [this] { options_.output = Output::sgf; }, "Print the match as SGF")
        ->needs(match)
        ->excludes("--json");
    app.add_flag_callback(
           "--psq", [this] { options_.output = Output::psq; }, "Print one round as PSQ, Gomocup's format")
        ->needs(match)
        ->excludes("--json")
        ->excludes("--sgf");
    app.callback([match, this] {
        if (match->empty() && options_.game_file.empty()) {
            throw CLI::RequiredError("--match or --file");
        }
        if (!options_.game_file.empty()) {
            line_.leave_board_unchecked();
        }
    });
}

void ConsoleCommands::add_reports() {
    CLI::App& stats = add_report(Subcommand::stats, "stats", "Show the server's stats");
    add_text(stats, "--player", options_.player, "Only this player");

    CLI::App& lobby = add_report(Subcommand::lobby, "lobby", "Show who is waiting, and who is playing");
    CLI::App& leaderboard = add_report(Subcommand::leaderboard, "leaderboard", "Show the ratings");
    CLI::App& history = add_report(Subcommand::history, "history", "List a player's past matches");
    CLI::App& player = add_report(Subcommand::player, "player", "Show a player's page");
    add_replay();
    CLI::App& watch = add_report(Subcommand::watch, "watch", "Follow a match as it is played");
    watch.add_flag("--follow", options_.follows, "Stay after the end, for any rematch");
    add_match_id(watch)->required();
    add_number(leaderboard, "--season", options_.season, 1, std::numeric_limits<int>::max(),
               "An earlier season, from 1");
    line_.add_board(leaderboard);
    for (CLI::App* table : {&stats, &leaderboard, &history}) {
        add_csv(*table);
    }
    CLI::App& tournament = add_tournament();
    for (CLI::App* list : {&lobby, &leaderboard, &history, &tournament}) {
        add_number(*list, "--limit", options_.limit, 1, max_page_size,
                   "How many to show (default: 20, or with --csv all)");
        add_number(*list, "--offset", options_.offset, 0, std::numeric_limits<int>::max(),
                   "How many to skip");
    }
    tournament.get_option("--code")->excludes("--limit")->excludes("--offset");
    for (CLI::App* personal : {&leaderboard, &history, &player}) {
        add_text(*personal, "--player", options_.player, "Whom it is about (default: your usual name)");
    }
}

bool ConsoleOptions::is_report() const {
    if (command == Subcommand::replay) {
        return output != Output::table || ::isatty(STDIN_FILENO) == 0 || ::isatty(STDOUT_FILENO) == 0;
    }
    if (command == Subcommand::tournament) {
        return !follows;
    }
    return command == Subcommand::stats || command == Subcommand::lobby ||
           command == Subcommand::leaderboard || command == Subcommand::history ||
           command == Subcommand::player;
}

}  // namespace ttt::client
