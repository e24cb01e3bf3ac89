#include "client/options.hpp"

#include <cstdlib>

#include <unistd.h>

#include "client/pages/notation.hpp"
#include "client/records/game_file.hpp"
#include "common/system/command_line.hpp"

namespace ttt::client {
namespace {

using Subcommand = ClientOptions::Subcommand;
using Output = ClientOptions::Output;

constexpr const char* examples = R"(Examples:
  ttt-client 192.168.1.20                 the menu, on a friend's server
  ttt-client computer --level hard        one match against the computer
  ttt-client online --variant ultimate    one match of Ultimate against whoever comes
  ttt-client online --clock 3+2           three minutes each, and two seconds a move
  ttt-client replay --file game.sgf       see where a game turned
  ttt-client tournament --code K7QM2X --follow
  ttt-client computer --bot mine.py       play your own bot
  ttt-client grade --out results export.zip
  ttt-client stats tls://example.org --csv)";

constexpr const char* bot_examples = R"(Examples:
  ttt-client bot --level hard --rounds 4 mine.py
  ttt-client bot example.org --name Robo --tournament K7QM2X mine.py)";

constexpr const char* arena_examples = R"(Examples:
  ttt-client arena --out results handed-in/ computer:medium
  ttt-client arena --out results --variant ultimate mine.py "Yours=java Yours.java")";

constexpr const char* grade_examples = R"(Examples:
  ttt-client grade --out results export.zip
  ttt-client grade --rubric perfect mine.py)";

class Parser {
public:
    Parser() {
        app_.footer(examples);
        app_.set_version_flag("--version", "ttt-client " TTT_VERSION);
        app_.require_subcommand(0, 1);
        add_menu_options(app_);
        add_clock_option(app_);
        add_start_options(app_);
        add_casual_option(app_);

        CLI::App& computer =
            add_command(Subcommand::computer, "computer", "Play one match against the computer");
        add_match_options(computer);
        add_start_options(computer);
        computer.add_flag("--resume", options_.resumes_paused, "Go on with the match that you set aside");
        add_choice(computer, "--level", level_, "easy, medium (the default) or hard");
        add_strength(computer);
        computer.get_option("--strength")->excludes("--level");
        add_own_bot(computer);
        CLI::App& online = add_command(Subcommand::online, "online", "Play one match against whoever comes");
        add_match_options(online);
        add_casual_option(online);

        add_reports();
        add_bot();
        add_arena();
        add_grade();
        add_trust();
        app_.final_callback([this] { settle(); });
    }

    std::variant<ClientOptions, int> parse(int argc, const char* const* argv) {
        if (const auto status = parse_command_line(app_, argc, argv)) {
            return *status;
        }
        return options_;
    }

private:
    static CLI::Option* add_text(CLI::App& app, const std::string& name, std::optional<std::string>& target,
                                 const std::string& description) {
        const auto store = [&target](const std::string& text) { target = text; };
        return app.add_option_function<std::string>(name, store, description)->type_name("NAME");
    }

    CLI::App& add_bare_command(Subcommand command, const std::string& name, const std::string& description) {
        CLI::App& app = *app_.add_subcommand(name, description);
        app.preparse_callback([this, command](std::size_t) { options_.command = command; });
        return app;
    }

    CLI::App& add_command(Subcommand command, const std::string& name, const std::string& description) {
        CLI::App& app = add_bare_command(command, name, description);
        add_menu_options(app);
        return app;
    }

    void add_menu_options(CLI::App& app) {
        add_text(app, "SERVER", server_,
                 "HOST, HOST:PORT or [IPv6]:PORT, after tls:// for TLS; or several, with commas "
                 "(default: $TTT_SERVER, else localhost)")
            ->type_name("");
        add_text(app, "--name", options_.name, "Play under this name");
        app.add_flag_callback(
            "--plain", [this] { options_.plain = true; },
            "Ask and answer line by line, not on a full screen");
        add_common_options(app);
    }

    void add_common_options(CLI::App& app) {
        add_text(app, "--invite", options_.invite,
                 "The server's invite phrase, for a new name, or to look on without one")
            ->type_name("PHRASE");
        add_number(app, "--origin", options_.origin, 0, 1,
                   "Count rows and columns from 0 or from 1 (the default)");
        add_board_options(app);
        add_file(app, "--ca", options_.ca_file, "Trust the certificates in this PEM file, not the system's");
    }

    void add_board_options(CLI::App& app) {
        add_text(app, "--variant", variant_, "classic (the default), ultimate, misere, vanishing or exact")
            ->type_name("WORD");
        add_number(app, "--size", options_.settings.size, Board::min_size, Board::max_size,
                   "The board's side, 3 to 15 (default: by variant)");
        add_number(app, "--win", options_.settings.win, Board::min_win, Board::max_win,
                   "Marks in a row that win, 3 to 5 (default: by size)");
    }

    void add_match_options(CLI::App& app) {
        add_number(app, "--rounds", options_.settings.rounds, 1, max_rounds,
                   "Rounds in the match (default: 1)");
        add_clock_option(app);
    }

    void add_clock_option(CLI::App& app) {
        add_text(app, "--clock", clock_,
                 "Minutes + seconds added for a move, such as 3+2; or 30/move; or none")
            ->type_name("CLOCK");
    }

    void add_start_options(CLI::App& app) {
        app.add_flag_callback(
            "--second", [this] { options_.settings.second = true; }, "Let the opponent move first");
        app.add_option("--opening", openings_,
                       "Begin with these moves, such as \"2,2 1,1\" or \"h8 i9\". Repeat it for more")
            ->type_name("CELLS")
            ->allow_extra_args(false);
    }

    void add_casual_option(CLI::App& app) {
        app.add_flag_callback(
            "--casual", [this] { options_.rated = false; }, "Play people without changing any rating");
    }

    void add_strength(CLI::App& app) {
        add_number(app, "--strength", options_.settings.strength, 1, max_strength,
                   "The computer, more finely: from 1, a beginner, to 8, which is hard");
    }

    CLI::App& add_report(Subcommand command, const std::string& name, const std::string& description) {
        CLI::App& app = add_command(command, name, description);
        app.add_flag_callback(
            "--json", [this] { options_.output = Output::json; }, "Print the server's messages as JSON");
        return app;
    }

    CLI::Option* add_csv(CLI::App& app) {
        return app.add_flag_callback(
                      "--csv", [this] { options_.output = Output::csv; }, "Print CSV")
            ->excludes("--json");
    }

    CLI::App& add_tournament() {
        CLI::App& app = add_report(Subcommand::tournament, "tournament",
                                   "Show a tournament's standings, or list the tournaments");
        CLI::Option* code =
            add_text(app, "--code", options_.tournament, "The tournament's code")->type_name("CODE");
        CLI::Option* csv = add_csv(app)->needs(code);
        CLI::Option* pairings =
            app.add_flag("--pairings", options_.wants_pairings, "Every pairing, with its match's id")
                ->needs(code);
        app.add_flag("--follow", options_.follows,
                     "For a projector: the standings beside live boards, to the end")
            ->needs(code)
            ->excludes(csv)
            ->excludes(pairings);
        return app;
    }

    CLI::Option* add_match_id(CLI::App& app) {
        return app.add_option("--match", options_.match, "The match's id, as lobby and history show it")
            ->type_name("ID");
    }

    void add_replay() {
        CLI::App& app = add_report(Subcommand::replay, "replay",
                                   "Step through an ended match or a file of games, with a review");
        CLI::Option* match = add_match_id(app);
        add_file(app, "--file", options_.game_file, "In place of a match, the games in this SGF or PSQ file")
            ->excludes(match);
        add_number(app, "--round", options_.round, 1, max_games_in_a_file,
                   "Begin with this round or game of a file, or print only it");
        add_file(app, "--results", options_.results_folder,
                 "From this folder of an arena's, not from a server")
            ->type_name("FOLDER")
            ->excludes("SERVER");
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
        });
    }

    void add_reports() {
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
        // Only the leaderboard is by board. The others accept these options, since scripts may give them.
        for (CLI::App* other : {&stats, &lobby, &history, &player, &watch}) {
            for (const char* name : {"--variant", "--size", "--win"}) {
                other->get_option(name)->group("");
            }
        }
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

    CLI::Option* add_move_time(CLI::App& app) {
        return add_number(app, "--move-ms", options_.bot.move_ms, 1, 600'000,
                          "A program's time for a move; its first gets 2 s more (default: 1000)");
    }

    void add_own_bot(CLI::App& app) {
        const auto store = [this](const std::string& bot) { options_.bot.bots = {bot}; };
        CLI::Option* bot = app.add_option_function<std::string>(
            "--bot", store, "In place of the computer, this file or folder; it needs no server");
        bot->type_name("BOT")->check(not_empty)->excludes("SERVER", "--level", "--strength", "--resume",
                                                          "--ca");
        add_move_time(app)->needs(bot);
    }

    void add_program_options(CLI::App& app, const std::string& name, const std::string& about_bots) {
        BotOptions& bot = options_.bot;
        app.add_option(name, bot.bots, about_bots)->type_name("")->required()->check(not_empty);
        add_move_time(app);
        add_number(app, "--memory-mib", bot.memory_mib, 1, 1'000'000, "A program's memory (default: 1024)");
        add_file(app, "--wrap", bot.wrap, "Run each program under this command, as a sandbox of your own")
            ->type_name("COMMAND");
    }

    void add_server_options(CLI::App& app) {
        add_number(app, "--pace-ms", options_.bot.pace_ms, 0, 60'000,
                   "Let no move take less, so that people can follow");
        add_common_options(app);
    }

    void add_class_options(CLI::App& app) {
        add_number(app, "--jobs", options_.bot.jobs, 1, 1024,
                   "Programs that may think at once (default: by the cores)");
        app.add_flag_callback(
            "--no-sandbox", [this] { options_.bot.has_sandbox = false; },
            "Let the programs do whatever you can");
    }

    void add_grade() {
        CLI::App& app =
            add_bare_command(Subcommand::grade, "grade", "Give each student's program a mark and feedback");
        app.footer(grade_examples);
        add_file(app, "--out", options_.bot.results_folder,
                 "Write grades.csv and feedback/ here (default: print the feedback)")
            ->type_name("FOLDER");
        add_choice(app, "--rubric", options_.grade.rubric,
                   "decent (the default): never miss a win or a block; or perfect");
        add_board_options(app);
        add_number(app, "--seed", options_.grade.seed, 0, std::numeric_limits<int>::max(),
                   "Of the positions and games beyond 3x3 (default: 1)");
        add_program_options(
            app, "SUBMISSION",
            "A learning platform's export, a folder of students, a student's folder or a bot");
        add_class_options(app);
    }

    void add_bot() {
        CLI::App& app =
            add_bare_command(Subcommand::bot, "bot", "Have a program play a match or a tournament");
        app.footer(bot_examples);
        add_text(app, "--name", options_.name, "Play under this name (default: the file's)");
        CLI::App& where = *app.add_option_group("Where", "Whom it plays")->require_option(1);
        where.add_flag("--online", options_.plays_online, "Whoever comes");
        add_text(where, "--join", options_.friends_code, "The friend who has this code, on their settings")
            ->type_name("CODE");
        add_text(where, "--tournament", options_.tournament, "Everyone in this tournament, on its settings")
            ->type_name("CODE");
        add_choice(where, "--level", level_, "The computer: easy, medium or hard");
        add_strength(where);
        add_program_options(app, "BOT",
                            "Any SERVER, and then a file or NAME=COMMAND, after gomocup: for such an engine");
        add_server_options(app);
        add_match_options(app);
        add_start_options(app);
        add_casual_option(app);
    }

    void add_arena() {
        ArenaOptions& arena = options_.arena;
        CLI::App& app =
            add_bare_command(Subcommand::arena, "arena", "Play programs against each other, and rank them");
        app.footer(arena_examples);
        add_file(app, "--out", options_.bot.results_folder,
                 "Keep the results here, or go on with those that are")
            ->type_name("FOLDER")
            ->required();
        add_text(app, "--server", server_, "Play on this server (default: a private one)")
            ->type_name("SERVER");
        add_choice(app, "--format", arena.tournament.format,
                   "round_robin (the default), swiss, knockout or arena");
        add_number(app, "--stages", arena.tournament.stages, 1, max_stages,
                   "Of a Swiss (default: by the bots)");
        add_number(app, "--minutes", arena.tournament.minutes, 1, max_arena_minutes,
                   "Of --format arena (default: 30)");
        add_number(app, "--rounds", options_.settings.rounds, 1, max_rounds,
                   "Rounds in each match (default: 10)");
        add_file(app, "--openings", arena.openings_file,
                 "Play each line of this file as an opening, both ways");
        add_program_options(app, "BOT",
                            "Files, folders, exports or NAME=COMMAND, each after gomocup: for such engines; "
                            "or computer:LEVEL or computer:STRENGTH");
        add_class_options(app);
        add_server_options(app);
    }

    void add_trust() {
        CLI::App& app =
            add_bare_command(Subcommand::trust, "trust", "Accept the new key of a server that was replaced");
        add_text(app, "SERVER", server_, "As you give it to play (default: $TTT_SERVER, else localhost)")
            ->type_name("");
        app.add_option("--key", options_.new_key, "Its fingerprint, as the server's log shows it")
            ->type_name("SHA256:...")
            ->required();
    }

    // CLI11 can't have an optional argument before a required one.
    void settle_bot() {
        std::vector<std::string>& words = options_.bot.bots;
        if (words.size() > (server_ ? 1 : 2)) {
            throw CLI::ValidationError("bot",
                                       "it takes one BOT, after any SERVER. Put NAME=COMMAND in quotes");
        }
        if (options_.rated && (options_.friends_code || options_.tournament)) {
            throw CLI::ValidationError("--casual",
                                       "a friend's offer or a tournament settles whether it is rated");
        }
        if (words.size() == 2) {
            server_ = words.front();
            words.erase(words.begin());
        }
    }

    void settle() {
        if (options_.command == Subcommand::bot) {
            settle_bot();
        }
        options_.visit = Visit::from_environment();
        options_.arena.is_private = !server_;
        const char* variable = std::getenv("TTT_SERVER");
        const auto address = Addresses::parse(
            server_.value_or(variable != nullptr && *variable != '\0' ? variable : "localhost"));
        if (!address) {
            throw CLI::ValidationError(server_ ? "SERVER" : "TTT_SERVER", address.error().message);
        }
        settle_match();
        options_.server = *address;
        if (!options_.ca_file.empty() && !address->tls()) {
            throw CLI::ValidationError("--ca", "it is for TLS, so put tls:// before the server's address");
        }
    }

    template <class Value>
    static Value valid(const char* option, const Expected<Value>& value) {
        if (!value) {
            throw CLI::ValidationError(option, value.error().message);
        }
        return *value;
    }

    void settle_match() {
        const bool shapes_match = options_.settings.second || !openings_.empty();
        if ((options_.command == Subcommand::arena || options_.command == Subcommand::grade) &&
            (shapes_match || clock_)) {
            throw CLI::ValidationError(
                options_.command == Subcommand::arena ? "arena" : "grade",
                "it takes --move-ms, and an arena --openings; not --clock, --second or --opening");
        }
        if ((options_.command == Subcommand::online || options_.plays_online) && shapes_match) {
            throw CLI::ValidationError("online",
                                       "--second and --opening can't be chosen against whoever comes");
        }
        options_.settings.variant = parse_variant(variant_.value_or(""));
        if (variant_ && !options_.settings.variant) {
            throw CLI::ValidationError("--variant", "'" + *variant_ + "' is not " + listed_names<Variant>());
        }
        if (clock_) {
            options_.settings = valid("--clock", with_clock(options_.settings, *clock_));
        }
        if (!options_.game_file.empty()) {
            return;  // which has its own board
        }
        const Settings settings =
            valid(variant_ ? "--variant" : "--win", settings_for(Opponent::computer, options_.settings));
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

    CLI::App app_{
        "Tic-tac-toe against friends, strangers or the computer. With no subcommand, opens the menu.",
        "ttt-client"};
    ClientOptions options_;
    std::optional<std::string> server_;
    std::optional<std::string> variant_;
    std::optional<std::string> clock_;
    std::vector<std::string> openings_;
    Level level_ = default_level;
};

}  // namespace

bool ClientOptions::is_report() const {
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

std::variant<ClientOptions, int> parse_client_options(int argc, const char* const* argv) {
    return Parser().parse(argc, argv);
}

}  // namespace ttt::client
