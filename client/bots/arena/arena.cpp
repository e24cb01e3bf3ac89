#include <ctime>
#include <iostream>

#include <unistd.h>

#include <fmt/format.h>

#include "client/bots/arena/formats.hpp"
#include "client/bots/arena/watch.hpp"
#include "client/bots/results_folder.hpp"
#include "client/bots/submissions/gather.hpp"
#include "client/shared/connection/endings.hpp"
#include "client/shared/identity/private_file.hpp"
#include "client/shared/pages/page_text.hpp"
#include "client/shared/pages/sentences.hpp"
#include "common/system/sockets.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

// Two bots may be given more rounds, and with them more of a file's openings.
Plan::Terms as_extended(Plan::Terms before, const ArenaSetup& setup) {
    Plan::Terms now = setup.terms();
    if (setup.compares_two() && parse_integer(before["--rounds"]) < setup.settings.rounds) {
        before["--rounds"] = now["--rounds"];
        for (const auto& [term, value] : now) {
            if ((term == "--openings" && value.starts_with(before[term])) ||
                (term == "--seed" && !before.contains(term))) {
                before[term] = value;
            }
        }
    }
    return before;
}

// Results in a folder without a plan may be another arena's, so they are never replaced.
Plan plan_in(const fs::path& folder, const ArenaSetup& setup) {
    auto stored = read_plan(folder);
    if (!stored && fs::exists(folder / "games.csv")) {
        throw std::runtime_error(folder.string() +
                                 " holds results, but no arena.json. Give --out another folder");
    }
    Plan plan = std::move(stored).value_or(Plan{setup.terms()});
    plan.terms = as_extended(plan.terms, setup);
    if (const auto difference = first_difference(plan.terms, setup.terms())) {
        throw std::runtime_error(
            fmt::format("{} holds another arena: {}. Give --out another folder, or remove that one",
                        folder.string(), *difference));
    }
    return plan;
}

struct Report {
    Results results;
    RankingHistory rankings;
    std::vector<std::string> news;  // what moved, or which of two bots is stronger
    std::string replay_words;       // where `replay` finds the games
};

// Plays what is due, and writes the folder's tables.
Report bring_up_to_date(const ArenaSetup& setup, ProgressBar& progress) {
    const fs::path folder = setup.options.bot.results_folder;
    Plan plan = plan_in(folder, setup);
    Organiser organiser(setup, plan, progress);
    Report report{(setup.is_ladder() ? play_ladder : play_tournament)(setup, plan, organiser, progress)};
    write_private_file(folder / "standings.csv", standings_csv(report.results));
    write_private_file(folder / "crosstable.csv", crosstable_csv(report.results));
    write_private_file(folder / "games.csv", games_csv(report.results));
    const Ranking ranking = report.results.ranking(std::time(nullptr));
    if (!plan.rankings.all.empty() && plan.rankings.all.back().rows != ranking.rows) {
        report.news = movement_lines(plan.rankings.all.back(), ranking);
        report.news =
            report.news.empty() ? std::vector<std::string>{"No bot has changed its place."} : report.news;
    }
    if (setup.compares_two()) {
        report.news = {comparison_text(report.results, setup.settings.rounds)};
    }
    plan.rankings.add(ranking);
    organiser.save_plan();
    report.rankings = plan.rankings;
    report.replay_words = organiser.has_private_server()
                              ? "--results " + shell_word(printable(folder.string()))
                              : organiser.server_words();
    return report;
}

std::string news_text(const Report& report) {
    return report.news.empty() ? "" : fmt::format("\n{}\n", fmt::join(report.news, "\n"));
}

void play_once(const BotCommand& options) {
    ProgressBar progress;
    const ArenaSetup setup = with_bots(read_arena_options(options, progress), progress);
    const Descriptor lock = claim_results_folder(options.bot.results_folder, "logs");
    const Report report = bring_up_to_date(setup, progress);
    std::cout
        << lay_out(results_page(report.results)) << news_text(report)
        << fmt::format(
               "\n{} has standings.csv, crosstable.csv, games.csv and logs/. To replay a row of games.csv:\n"
               "  ttt-client replay {} --origin 0 --match MATCH --round ROUND\n",
               printable(options.bot.results_folder), report.replay_words)
        << std::flush;
    if (report.results.spoiled_pairings > 0) {
        throw std::runtime_error(
            fmt::format("don't grade by these results: {} of the matches couldn't be played out, as happens "
                        "when the arena "
                        "is away for too long. Play it again with another --out",
                        report.results.spoiled_pairings));
    }
}

// Keeps the ladder up to date until it is interrupted.
class Watcher {
public:
    explicit Watcher(const BotCommand& options)
        : options_(options),
          rules_(read_arena_options(options, plain_)),
          arguments_(paths_among(options.bot)),
          paths_(arguments_) {
        if (const char* terminal = std::getenv("TERM");
            ::isatty(STDOUT_FILENO) != 0 && terminal != nullptr && terminal != std::string_view("dumb")) {
            screen_.emplace("Bot ladder on " + board_name(rules_.settings.category()));
        }
    }

    void run() {
        const Descriptor lock = claim_results_folder(options_.bot.results_folder, "logs");
        for (FileStamps stamps = stamps_of(paths_, options_.bot); true;) {
            update();
            try {
                stamps = await_change(stamps);
            } catch (const Quit&) {
                return;
            }
        }
    }

private:
    ProgressBar& progress() { return screen_ ? *screen_ : plain_; }

    // A submission that can't be read, such as half an archive, leaves the table as it is.
    std::optional<ArenaSetup> gather() try {
        return with_bots(rules_, progress());
    } catch (const std::runtime_error& error) {
        progress().tell(fmt::format("Waiting for a change: {}.", error.what()));
        return std::nullopt;
    }

    void update() {
        const auto setup = gather();
        if (!setup) {
            return;
        }
        paths_ = arguments_;
        for (const Bot& bot : setup->bots) {
            paths_.insert(bot.loose_files.begin(), bot.loose_files.end());
        }
        progress().restart();
        report_ = bring_up_to_date(*setup, progress());
        if (!screen_) {
            std::cout << lay_out({{table_of(*report_)}}) << news_text(*report_) << '\n' << std::flush;
        } else if (!report_->news.empty()) {
            screen_->tell(fmt::to_string(fmt::join(report_->news, " ")));
        }
    }

    static TextTable table_of(const Report& report) {
        return ladder_table(report.results, report.rankings.yesterdays(std::time(nullptr)));
    }

    // Waits until the files differ, and then until they have stopped changing.
    FileStamps await_change(const FileStamps& before) {
        constexpr std::chrono::seconds between_looks{1};
        for (FileStamps last = before; true;) {
            for (const Instant next = SteadyClock::now() + between_looks; SteadyClock::now() < next;) {
                if (screen_ && report_) {
                    screen_->set_table(table_of(*report_));
                }
                if (loop_.wait(next, false).was_interrupted) {
                    throw Quit();
                }
            }
            FileStamps now = stamps_of(paths_, options_.bot);
            if (now != before && now == last) {
                return now;
            }
            last = std::move(now);
        }
    }

    const BotCommand& options_;
    EventLoop loop_;
    ProgressBar plain_;
    std::optional<LadderScreen> screen_;
    ArenaSetup rules_;
    std::set<fs::path> arguments_;
    std::set<fs::path> paths_;  // the arguments, and the files beside them that bots load
    std::optional<Report> report_;
};

}  // namespace

void run_arena(const BotCommand& options) try {
    raise_descriptor_limit();
    options.arena.watches ? Watcher(options).run() : play_once(options);
} catch (const Quit&) {
    throw std::runtime_error("interrupted. The same command goes on where this one stopped");
}

}  // namespace ttt::client
