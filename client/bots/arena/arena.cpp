#include <algorithm>
#include <ctime>
#include <iostream>
#include <utility>

#include <unistd.h>

#include <fmt/format.h>

#include "client/bots/arena/formats.hpp"
#include "client/bots/arena/watch.hpp"
#include "client/bots/results_folder.hpp"
#include "client/bots/submissions/arguments.hpp"
#include "client/shared/connection/endings.hpp"
#include "client/shared/identity/private_file.hpp"
#include "client/shared/pages/page_text.hpp"
#include "client/shared/pages/sentences.hpp"
#include "common/system/sockets.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

// Two bots may play on, with more rounds and other openings. The plan keeps its terms, so that the rest of a
// class can join them again.
Plan::Terms terms_to_compare(const Plan& plan, const ArenaSetup& setup) {
    Plan::Terms now = setup.terms();
    const auto rounds = plan.terms.find("--rounds");
    if (setup.compares_two() && rounds != plan.terms.end() &&
        parse_integer(rounds->second) < setup.settings.rounds) {
        for (const char* term : {"--rounds", "--openings", "--seed"}) {
            now.erase(term);
            if (const auto before = plan.terms.find(term); before != plan.terms.end()) {
                now.insert(*before);
            }
        }
    }
    return now;
}

// Results in a folder without a plan may be another arena's, so they are never replaced.
Plan plan_in(const fs::path& folder, const ArenaSetup& setup) {
    auto stored = read_plan(folder);
    if (!stored && fs::exists(folder / "games.csv")) {
        throw std::runtime_error(folder.string() +
                                 " holds results, but no arena.json. Give --out another folder");
    }
    const bool has_begun =
        stored && !(stored->events.empty() && stored->matches.empty() && stored->rankings.all.empty());
    Plan plan = has_begun ? std::move(*stored) : Plan{setup.terms()};
    if (const auto difference = first_difference(plan.terms, terms_to_compare(plan, setup))) {
        throw std::runtime_error(fmt::format("{} holds another arena: {}. Give --out another folder",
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
        report.news = comparison_lines(report.results, setup.settings.rounds);
    }
    report.rankings = plan.rankings;
    report.rankings.add(ranking);
    // Two bots that play on under other terms aren't a step in the class's history.
    if (setup.extension_of(plan).empty()) {
        plan.rankings = report.rankings;
    }
    organiser.save_plan();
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
    const Tell tell = std::bind_front(&ProgressBar::tell, &progress);
    const ArenaSetup setup = with_bots(read_arena_options(options, tell), tell);
    const Descriptor lock = claim_results_folder(options.bot.results_folder, "logs");
    const Report report = bring_up_to_date(setup, progress);
    const bool could_add_openings = !setup.has_openings() && setup.can_take_openings();
    std::cout
        << lay_out(results_page(report.results, could_add_openings)) << news_text(report)
        << fmt::format(
               "\n{} has standings.csv, crosstable.csv, games.csv and logs/. To replay a row of games.csv:\n"
               "  ttt-client replay {} --origin 0 --match MATCH --round ROUND\n",
               printable(options.bot.results_folder), report.replay_words)
        << std::flush;
    if (report.results.spoiled_pairings > 0) {
        throw std::runtime_error(
            fmt::format("don't grade by these results: {} of the matches couldn't be played out, as happens "
                        "when the arena is away for too long. Play it again with another --out",
                        report.results.spoiled_pairings));
    }
}

// Keeps the ladder up to date until it is interrupted.
class Watcher {
public:
    explicit Watcher(const BotCommand& options)
        : options_(options),
          rules_(read_arena_options(options, std::bind_front(&ProgressBar::tell, &plain_))),
          arguments_(paths_among(options.bot)),
          paths_(arguments_) {
        if (const char* terminal = std::getenv("TERM");
            ::isatty(STDOUT_FILENO) != 0 && terminal != nullptr && terminal != std::string_view("dumb")) {
            screen_.emplace("Bot ladder on " + board_name(rules_.settings.category()));
        }
    }

    void run() {
        folder_lock_ = claim_results_folder(options_.bot.results_folder, "logs");
        rankings_ = read_plan(options_.bot.results_folder).value_or(Plan()).rankings;
        redraw();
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
        // Every update skips the same files, so only new notices are passed on.
        const std::set<std::string> given = std::exchange(gathering_notices_, {});
        const auto tell_if_new = [&](const std::string& notice) {
            if (gathering_notices_.insert(notice).second && !given.contains(notice)) {
                progress().tell(notice);
            }
        };
        ArenaSetup setup = with_bots(rules_, tell_if_new, &builds_);
        builds_.drop_unused();
        return setup;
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
        const Report report = bring_up_to_date(*setup, progress());
        rankings_ = report.rankings;
        if (!screen_) {
            std::cout << lay_out({{ladder_table(rankings_, std::time(nullptr))}}) << news_text(report) << '\n'
                      << std::flush;
        } else if (!report.news.empty()) {
            screen_->tell(report.news.front());  // the table shows the rest
        }
        name_broken_bots(report.results);
    }

    void name_broken_bots(const Results& results) {
        std::vector<std::string> names;
        std::vector<std::string> faults;
        for (int place = 0; const Results::Row& row : results.rows) {
            if (row.always_faults()) {
                names.push_back(row.name);
                faults.push_back(faults_line(results, place));
            }
            ++place;
        }
        if (!screen_) {
            std::ranges::for_each(faults, [this](const std::string& line) { plain_.tell(line); });
        } else if (names.size() > 1) {
            screen_->set_footer(fmt::format("These fault in every round: {}", fmt::join(names, ", ")));
        } else {
            screen_->set_footer(faults.empty() ? "" : faults.front());
        }
    }

    void redraw() {
        if (screen_ && !rankings_.all.empty()) {
            screen_->set_table(ladder_table(rankings_, std::time(nullptr)));
        }
    }

    // Waits until the files differ, and then until they have stopped changing.
    FileStamps await_change(const FileStamps& before) {
        constexpr std::chrono::seconds between_looks{1};
        for (FileStamps last = before; true;) {
            for (const Instant next = SteadyClock::now() + between_looks; SteadyClock::now() < next;) {
                redraw();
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
    Descriptor folder_lock_;
    EventLoop loop_;
    ProgressBar plain_;
    std::optional<LadderScreen> screen_;
    ArenaSetup rules_;
    std::set<fs::path> arguments_;
    std::set<fs::path> paths_;  // the arguments, and the files beside them that bots load
    RankingHistory rankings_;
    std::set<std::string> gathering_notices_;
    BuildCache builds_;
};

}  // namespace

void run_arena(const BotCommand& options) try {
    raise_descriptor_limit();
    options.arena.watches ? Watcher(options).run() : play_once(options);
} catch (const Quit&) {
    throw std::runtime_error("interrupted. The same command goes on where this one stopped");
}

}  // namespace ttt::client
