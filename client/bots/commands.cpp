#include "client/bots/commands.hpp"

#include <limits>

#include "client/bots/options.hpp"
#include "client/bots/process/supervisor.hpp"
#include "client/bots/sparring.hpp"

namespace ttt::client {
namespace {

constexpr const char* bot_examples = R"(Examples:
  ttt-client bot --level hard --rounds 4 mine.py
  ttt-client bot example.org --name Robo --tournament K7QM2X mine.py)";

constexpr const char* arena_examples = R"(Examples:
  ttt-client arena --out results handed-in/ computer:medium
  ttt-client arena --out ladder --variant majority --watch handed-in/ codingame:theirs.cpp
  ttt-client arena --out duel --variant ultimate --rounds 1000 v1.py "v2=java Bot.java")";

constexpr const char* grade_examples = R"(Examples:
  ttt-client grade --out results export.zip
  ttt-client grade --rubric perfect mine.py)";

class BotCommands {
public:
    BotCommands(CommandLine& line, const PlayByHand& play_by_hand) : line_(line) {
        add_own_bot(*line.app().get_subcommand("computer"), play_by_hand);
        add_bot();
        add_arena();
        add_grade();
    }

private:
    BotCommand options() const {
        BotCommand all = options_;
        static_cast<CommonOptions&>(all) = line_.options();
        return all;
    }

    void forbid_match_options(const std::string& command) const {
        if (line_.has_start() || line_.has_clock()) {
            throw CLI::ValidationError(
                command, "it takes --move-ms, and an arena --openings; not --clock, --second or --opening");
        }
    }

    CLI::Option* add_move_time(CLI::App& app) {
        return add_number(app, "--move-ms", options_.bot.move_ms, 1, 600'000,
                          "A program's time for a move; its first gets 2 s more (default: 1000)");
    }

    void add_seed(CLI::App& app, const std::string& description) {
        add_number(app, "--seed", options_.seed, 0, std::numeric_limits<int>::max(), description);
    }

    void add_own_bot(CLI::App& app, const PlayByHand& play_by_hand) {
        const auto store = [this, play_by_hand](const std::string& bot) {
            options_.bot.bots = {bot};
            line_.set_action([this, play_by_hand] {
                const BotCommand command = options();
                play_by_hand(SparringBot(command).waiting());
            });
        };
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
        line_.add_invite_and_origin(app);
        line_.add_board(app);
        line_.add_swap2(app);
        line_.add_ca_file(app);
    }

    void add_class_options(CLI::App& app) {
        add_number(app, "--jobs", options_.bot.jobs, 1, 1024,
                   "Programs that may think at once (default: by the cores)");
        app.add_flag_callback(
            "--no-sandbox", [this] { options_.bot.has_sandbox = false; },
            "Let the programs do whatever you can");
    }

    void add_grade() {
        CLI::App& app = line_.add_command("grade", "Give each student's program a mark and feedback",
                                          [this] { run_grade(options()); });
        app.footer(grade_examples);
        app.callback([this] { forbid_match_options("grade"); });
        add_file(app, "--out", options_.bot.results_folder,
                 "Write grades.csv and feedback/ here (default: print the feedback)")
            ->type_name("FOLDER");
        add_choice(app, "--rubric", options_.rubric,
                   "decent (the default): never miss a win or a block; or perfect");
        line_.add_board(app);
        add_seed(app, "Of the positions and games beyond 3x3 (default: 1)");
        add_program_options(
            app, "SUBMISSION",
            "A learning platform's export, a folder of students, a student's folder or a bot");
        add_class_options(app);
    }

    void add_bot() {
        CLI::App& app = line_.add_command("bot", "Have a program play a match or a tournament",
                                          [this] { run_bot(options()); });
        app.footer(bot_examples);
        add_text(app, "--name", line_.options().name, "Play under this name (default: the file's)");
        CLI::App& where = *app.add_option_group("Where", "Whom it plays")->require_option(1);
        where.add_flag("--online", options_.plays_online, "Whoever comes");
        add_text(where, "--join", options_.friends_code, "The friend who has this code, on their settings")
            ->type_name("CODE");
        add_text(where, "--tournament", options_.tournament, "Everyone in this tournament, on its settings")
            ->type_name("CODE");
        line_.add_skill(where, "The computer: easy, medium or hard");
        add_program_options(
            app, "BOT",
            "Any SERVER, and then a file or NAME=COMMAND, after gomocup: or codingame: for such a bot");
        add_server_options(app);
        line_.add_rounds(app);
        line_.add_clock(app);
        line_.add_start(app);
        line_.add_casual(app);
        app.callback([this] { settle_bot(); });
    }

    void add_arena() {
        ArenaOptions& arena = options_.arena;
        CLI::App& app = line_.add_command("arena", "Play programs against each other, and rank them",
                                          [this] { run_arena(options()); });
        app.footer(arena_examples);
        app.callback([this] { forbid_match_options("arena"); });
        add_file(app, "--out", options_.bot.results_folder,
                 "Keep the results here. With results there, play only what is missing or has changed")
            ->type_name("FOLDER")
            ->required();
        line_.add_server(app, "--server", "Play on this server (default: a private one)");
        add_choice(app, "--format", arena.tournament.format,
                   "round_robin (the default), swiss, knockout or arena");
        add_number(app, "--stages", arena.tournament.stages, 1, max_stages,
                   "Of a Swiss (default: by the bots)");
        add_number(app, "--minutes", arena.tournament.minutes, 1, max_arena_minutes,
                   "Of --format arena (default: 30)");
        add_number(app, "--rounds", arena.rounds, 1, max_rounds_of_two,
                   "For each pair, up to 99 (default: 10). Two bots may have more, and stop once it is clear "
                   "which is stronger");
        app.add_flag("--watch", arena.watches,
                     "Stay, show the table, and play whenever a submission changes");
        add_file(
            app, "--openings", arena.openings_file,
            "Play each line of this file as an opening, both ways; or random, for balanced ones; or none");
        add_seed(app, "Of --openings random (default: 1)");
        add_program_options(
            app, "BOT",
            "Files, folders, exports or NAME=COMMAND, each after gomocup: or codingame: for such bots; "
            "or computer:LEVEL or computer:STRENGTH");
        add_class_options(app);
        add_server_options(app);
    }

    // CLI11 can't have an optional argument before a required one.
    void settle_bot() {
        std::vector<std::string>& words = options_.bot.bots;
        if (words.size() > (line_.server_text() ? 1 : 2)) {
            throw CLI::ValidationError("bot",
                                       "it takes one BOT, after any SERVER. Put NAME=COMMAND in quotes");
        }
        if (line_.options().rated && (options_.friends_code || options_.tournament)) {
            throw CLI::ValidationError("--casual",
                                       "a friend's offer or a tournament settles whether it is rated");
        }
        if (options_.plays_online) {
            line_.forbid_start();
        }
        if (words.size() == 2) {
            line_.server_text() = words.front();
            words.erase(words.begin());
        }
    }

    CommandLine& line_;
    BotCommand options_;
};

}  // namespace

void add_bot_commands(CommandLine& line, const PlayByHand& play_by_hand) {
    line.own(std::make_shared<BotCommands>(line, play_by_hand));
}

void supervise_if_asked(int argc, char** argv) {
    if (argc > 1 && argv[0] == supervisor_name) {
        supervise(argv + 1);
    }
}

}  // namespace ttt::client
