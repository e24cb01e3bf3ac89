#include "client/bots/submissions/gather.hpp"

#include <algorithm>
#include <iostream>
#include <map>
#include <span>

#include <fmt/core.h>

#include "client/bots/exports/copier.hpp"
#include "client/bots/exports/exports.hpp"
#include "client/bots/exports/files.hpp"
#include "client/bots/languages.hpp"
#include "client/bots/process/machine.hpp"
#include "client/bots/progress.hpp"
#include "client/bots/submissions/arguments.hpp"
#include "client/bots/submissions/own_files.hpp"
#include "common/charset.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

bool is_part_of_a_project(const fs::path& folder) {
    constexpr std::array names{"src", "source", "code",   "java", "include", "lib",  "bin",
                               "obj", "build",  "target", "test", "tests",   "docs", "data"};
    return std::ranges::count(names, ascii_lower(folder.filename().string())) > 0;
}

// Whether the folder is named after an assignment, such as hw1 or lab-3.
bool names_the_task(const fs::path& folder) {
    constexpr std::array words{"a",   "assignment", "exercise",   "homework", "hw",
                               "lab", "project",    "submission", "week"};
    const std::string name = ascii_lower(folder.stem().string());
    return is_generic(folder) || is_part_of_a_project(folder) ||
           (name != "a" &&
            std::ranges::count(words, name.substr(0, name.find_last_not_of("0123456789 _-") + 1)) > 0);
}

std::string name_in(const fs::path& path) {
    fs::path name = fs::is_directory(path) ? path.filename() : path.stem();
    const auto text = decode_text((name.extension() == ".tar" ? name.stem() : name).string());
    return printable(text ? *text : name.string());
}

std::vector<fs::path> private_folders(const BotOptions& options) {
    std::vector<fs::path> folders{
        fs::current_path(), fs::absolute(options.results_folder.empty() ? "." : options.results_folder)};
    if (const char* home = std::getenv("HOME"); home != nullptr && *home == '/') {
        folders.insert(folders.end(), {home, fs::path(home) / ".local/share"});
    }
    for (const fs::path& given : paths_among(options)) {
        const fs::path path = fs::canonical(given);
        folders.push_back(fs::is_directory(path) ? path : path.parent_path());
    }
    std::ranges::transform(folders, folders.begin(),
                           [](const fs::path& folder) { return fs::weakly_canonical(folder / "."); });
    std::ranges::transform(folders, folders.begin(), [](const fs::path& folder) {
        return folder.has_filename() ? folder : folder.parent_path();
    });
    return folders;
}

// Turns arguments into submissions, each with a copy of its own files.
class Gatherer {
public:
    Gatherer(const BotOptions& options, Preparer& preparer, const Tell& tell)
        : options_(options), preparer_(preparer), tell_(tell), loose_(options, preparer, tell) {}

    std::vector<Submission> take() { return std::move(submissions_); }

    void add(const Argument& argument) {
        const std::size_t before = submissions_.size();
        Bot bot{.full_name = argument.name.value_or(""),
                .source = argument.name ? argument.text : argument.target,
                .language = argument.language};
        if (!argument.is_path()) {
            submissions_.push_back(
                {argument.name ? loose_.bot_of_command(argument.target, bot) : computer_bot(argument.text)});
            return;
        }
        const fs::path path = fs::canonical(argument.target);
        bot.full_name =
            argument.name.value_or(name_in(fs::is_directory(path) ? path : fs::path(argument.target)));
        if (!fs::is_directory(path) && !is_archive(path)) {
            if (!loose_.source(path).is_program()) {
                throw std::runtime_error(argument.target + " " + no_program);
            }
            add_loose(path, bot, argument.name ? OwnModules::first : OwnModules::last);
        } else if (argument.name) {
            add_student(path, bot);
        } else {
            add_folder(path, bot);
        }
        if (submissions_.size() == before) {
            throw std::runtime_error("there is no bot in " + argument.target);
        }
        if (submissions_.size() == before + 1 && !argument.name && !submissions_.back().bot.is_on_roster) {
            submissions_.back().other_name =
                fs::is_directory(path) || is_archive(path) ? bot.full_name : name_in(path.parent_path());
        }
    }

private:
    static constexpr const char* no_program =
        "is no program: not .py, .js, .sh, .jar, C, C++, Java or C#, not built for Linux, and with no #! "
        "line";

    using Paths = std::vector<fs::path>;

    void add_loose(const fs::path& file, const Bot& bot, OwnModules own_modules) {
        submissions_.push_back(loose_.submission(file, bot, own_modules));
    }

    void add_student(const fs::path& from, Bot bot) {
        const fs::path files = preparer_.new_folder();
        if (const auto error = copier_.copy(
                {{fs::canonical(from), fs::is_directory(from) ? "" : from.filename().string()}}, files)) {
            bot.notes.push_back(error->message);
        }
        submissions_.push_back({std::move(bot), files});
    }

    bool add_export(const fs::path& folder, const Bot& whole, const Tell& tell) {
        const auto students = read_export(folder, preparer_.new_folder(), tell);
        for (const Student& student : students.value_or(std::vector<Student>())) {
            Bot bot{.full_name = student.name,
                    .id = student.id,
                    .is_on_roster = true,
                    .source = whole.source + ": " + student.name,
                    .language = whole.language,
                    .notes = student.notes};
            if (student.error) {
                bot.notes.push_back(student.error->message);
            }
            const fs::path files = preparer_.new_folder();
            fs::rename(student.folder, files);
            submissions_.push_back({std::move(bot), files});
        }
        return students.has_value();
    }

    Paths entries_in(const fs::path& folder) const {
        constexpr std::size_t most_entries = 10'000;
        Paths entries;
        for (const auto& entry : fs::directory_iterator(folder)) {
            if (std::error_code ignored;
                entry.exists(ignored) && !is_stray(entry.path()) && !holds_results(entry.path(), options_)) {
                entries.push_back(entry.path());
            }
            if (entries.size() > most_entries) {
                throw std::runtime_error(
                    fmt::format("{} has more than {} files", folder.string(), most_entries));
            }
        }
        std::ranges::sort(entries);
        return entries;
    }

    // A folder or archive that holds only one other folder or archive is replaced by the inner one.
    void add_folder(fs::path folder, Bot whole) {
        constexpr int most_archives = 3;
        constexpr int most_steps = 32;
        for (int archives = 0, steps = 0;; ++steps) {
            if (!fs::is_directory(folder)) {
                const fs::path unpacked = preparer_.new_folder();
                unpack_export(folder, unpacked);
                folder = unpacked;
                ++archives;
            }
            if (add_export(folder, whole, tell_)) {
                return;
            }
            const Paths entries = entries_in(folder);
            const bool is_wrapper =
                entries.size() == 1 && steps < most_steps &&
                (fs::is_directory(entries[0]) || (is_archive(entries[0]) && archives < most_archives));
            if (!is_wrapper) {
                const bool is_marked =
                    archives > 0 || is_part_of_a_project(folder) || (steps > 0 && !entries.empty());
                is_one_students(entries, is_marked, archives > 0 || are_several_folders_)
                    ? add_student(folder, whole)
                    : add_class(entries, whole);
                return;
            }
            folder = entries[0];
            whole.full_name = names_the_task(folder) ? whole.full_name : name_in(folder);
            whole.source = fs::path(whole.source) / folder.filename();
        }
    }

    std::optional<fs::path> user_of(const fs::path& entry, const Paths& entries) {
        const bool is_folder = fs::is_directory(entry);
        const auto user = std::ranges::find_if(entries, [&](const fs::path& other) {
            const Source& source = loose_.source(other);
            return other != entry && !source.is_test() &&
                   (is_folder ? source.imports(entry) : source.loads(entry));
        });
        return user == entries.end() ? std::nullopt : std::optional(*user);
    }

    // A folder is one student's if it holds at most one bot, and is laid out as a project or has a file such
    // as bot.py. With `is_likely`, that file may have a second bot beside it.
    bool is_one_students(const Paths& entries, bool is_marked, bool is_likely) {
        std::set<std::string> bots;  // all generically named bots count as one
        bool has_students = false;
        for (const fs::path& entry : entries) {
            const bool is_folder = fs::is_directory(entry);
            const bool is_part = is_folder && (is_part_of_a_project(entry) || is_generic(entry));
            is_marked = is_marked || is_part || (loose_.source(entry).is_program() && is_generic(entry));
            if (!user_of(entry, entries) &&
                (is_folder ? holds_a_bot(entry) : is_archive(entry) || loose_.source(entry).seems_a_bot())) {
                has_students = has_students || (is_folder ? !is_part : is_archive(entry));
                bots.insert(is_part || is_generic(entry) ? "" : entry.stem().string());
            }
        }
        return is_marked && !has_students && bots.size() <= (is_likely && bots.contains("") ? 2 : 1);
    }

    std::optional<std::string> why_skipped(const fs::path& entry, const Paths& entries, Language language) {
        const Source& source = loose_.source(entry);
        const bool is_students = fs::is_directory(entry) || is_archive(entry);
        if (const auto user = user_of(entry, entries); user && !is_archive(entry) &&
                                                       (is_students || source.kind != FileKind::other) &&
                                                       loose_.is_helper(entry, language)) {
            return fmt::format("is a helper: {} loads it, and it makes no move", user->filename().string());
        }
        if (is_students) {
            return is_part_of_a_project(entry) && !holds_a_bot(entry)
                       ? std::optional("is no student's folder")
                       : std::nullopt;
        }
        if (!source.is_program() || source.is_test()) {
            return source.is_program() ? "is a test" : no_program;
        }
        const auto built = std::ranges::find_if(entries, [&](const fs::path& other) {
            return !source.is_built() && source.kind >= FileKind::c && other.stem() == entry.stem() &&
                   loose_.source(other).is_built();
        });
        return built == entries.end()
                   ? std::nullopt
                   : std::optional("is taken to be the source of " + built->filename().string());
    }

    // A student's files may be anything, so a folder that fails to read as an export is not an export.
    bool is_export_of_several(const fs::path& folder, const Bot& whole) try {
        const std::size_t before = submissions_.size();
        std::vector<std::string> notices;
        add_export(folder, whole, [&](const std::string& notice) { notices.push_back(notice); });
        const auto has_a_program = [](const Submission& one) {
            return std::ranges::any_of(sources_below(one.files), &Source::is_program);
        };
        const auto students = std::span(submissions_).subspan(before);
        if (students.size() < 2 || std::ranges::none_of(students, has_a_program)) {
            return false;
        }
        std::ranges::for_each(notices, tell_);
        return true;
    } catch (const std::runtime_error&) {
        return false;
    }

    // A submission may itself be an export, such as one section's. The copy takes the original's name during
    // the check, since the name can identify the platform.
    void take_apart_if_an_export(const fs::path& original) {
        const Submission whole = submissions_.back();
        const fs::path named = preparer_.new_folder() / original.filename();
        fs::rename(whole.files, named);
        fs::path folder = named;
        for (Paths entries; (entries = entries_in(folder)).size() == 1 && fs::is_directory(entries[0]);) {
            folder = entries[0];
        }
        const auto place = std::ssize(submissions_) - 1;
        if (is_export_of_several(folder, whole.bot)) {
            if (!whole.bot.notes.empty()) {
                throw std::runtime_error(
                    whole.bot.source +
                    " is an export too large for one student: give it as an argument of its own");
            }
            submissions_.erase(submissions_.begin() + place);
        } else {
            submissions_.resize(place + 1);
            fs::rename(named, whole.files);
        }
    }

    void add_class(const Paths& entries, const Bot& whole) {
        for (const fs::path& entry : entries) {
            const Bot bot{.full_name = name_in(entry),
                          .source = fs::path(whole.source) / entry.filename(),
                          .language = whole.language};
            if (const auto why = why_skipped(entry, entries, whole.language)) {
                tell_(fmt::format("Skipped {}, which {}.", bot.source, *why));
            } else if (fs::is_directory(entry) || is_archive(entry)) {
                add_student(entry, bot);
                take_apart_if_an_export(entry);
            } else {
                add_loose(entry, bot, OwnModules::last);
            }
        }
    }

    const BotOptions& options_;
    Preparer& preparer_;
    Tell tell_;
    LooseFiles loose_;
    SubmissionCopier copier_;
    bool are_several_folders_ = std::ranges::count_if(options_.bots, [](const std::string& text) {
                                    std::error_code ignored;
                                    return fs::is_directory(text, ignored);
                                }) > 1;
    std::vector<Submission> submissions_;
};

// Two students on a roster may share a name. Files that share a name, such as ada/bot.py and bo/bot.py, are
// named after their folders.
void name_apart(std::vector<Submission>& submissions) {
    std::map<std::string, int> bearers;
    for (const Submission& submission : submissions) {
        ++bearers[name_key(submission.bot.full_name)];
    }
    std::map<std::string, std::string> sources;  // by label
    std::set<std::string> names;
    for (Submission& submission : submissions) {
        Bot& bot = submission.bot;
        const bool is_shared = bearers[name_key(bot.full_name)] > 1;
        if (is_shared && !submission.other_name.empty() &&
            std::ranges::count(submissions, submission.other_name, &Submission::other_name) == 1) {
            bot.full_name = submission.other_name;
        }
        bot.label =
            is_shared && !bot.id.empty() ? fmt::format("{} ({})", bot.full_name, bot.id) : bot.full_name;
        for (int number = 2; bot.is_on_roster && sources.contains(name_key(bot.label)); ++number) {
            bot.label = fmt::format("{} ({})", bot.full_name, number);
        }
        if (const auto [earlier, is_new] = sources.emplace(name_key(bot.label), bot.source); !is_new) {
            throw std::runtime_error(
                fmt::format("{} and {} would both be called {}. Rename one, or enter it as NAME=FILE",
                            earlier->second, bot.source, bot.label));
        }
        bot.name = bot.skill ? computer_name(*bot.skill) : name_like(bot.label);
        for (int number = 2; !names.insert(bot.name.key).second; ++number) {
            bot.name = name_like(bot.label, fmt::format(" {}", number));
        }
    }
}

// The user's own script or command runs where it is, since it may keep files beside it.
std::optional<Bot> in_place(const Argument& argument, Preparer& preparer) {
    Bot bot{.full_name = argument.name.value_or(name_in(argument.target)),
            .source = argument.text,
            .language = argument.language};
    HowToRun how;
    if (!argument.is_path()) {
        how.job = {words_to_run(argument.target), fs::current_path()};
    } else if (const Source source = read_source(fs::canonical(argument.target));
               source.kind > FileKind::other && source.kind <= FileKind::binary) {
        how = how_to_run(source, argument.name ? OwnModules::first : OwnModules::last);
        how.job.files = source.path.parent_path();
        if (source.kind == FileKind::binary && !find_program(source.path)) {
            how.job.words = {preparer.new_folder() / source.path.filename()};
            fs::copy_file(source.path, how.job.words.front());
            fs::permissions(how.job.words.front(), fs::perms::owner_all);
        }
    } else {
        return std::nullopt;
    }
    preparer.launcher().require_working(how.job, how.check);
    bot.launch = preparer.launcher().launch_for(how.job);
    bot.workspace = preparer.workspace();
    return bot;
}

}  // namespace

std::vector<Bot> gather_bots(const BotOptions& options, const Settings& settings, bool has_openings,
                             const Tell& tell, Interruptions& interruptions, BuildCache* builds) {
    Preparer preparer(options, settings, private_folders(options), [&] { interruptions.check(); }, builds);
    Gatherer gatherer(options, preparer, tell);
    for (const std::string& text : options.bots) {
        const Argument argument = parse_argument(text);
        require_playable({.source = argument.target, .language = argument.language}, settings, has_openings);
        gatherer.add(argument);
    }
    std::vector<Submission> submissions = gatherer.take();
    name_apart(submissions);
    std::vector<Bot> bots(submissions.size());
    std::atomic<int> done = 0;
    ProgressBar building(ProgressBar::Shown::on_a_terminal);
    in_parallel(bots.size(), options.jobs.value_or(whole_cores()), interruptions, [&](std::size_t index) {
        bots[index] = preparer.prepare(submissions[index]);
        building.show(++done / static_cast<double>(bots.size()), "finding and building the bots");
    });
    building.clear();
    for (const Bot& bot : bots) {
        if (bot.name.key.starts_with("pbrain") && bot.language != Language::gomocup) {
            tell(fmt::format("If {0} is a Gomocup engine, enter it as gomocup:{0}.", bot.source));
        }
    }
    return bots;
}

Bot own_bot(const BotOptions& options, const Settings& settings) {
    const Argument argument = parse_argument(options.bots.front());
    if (!argument.is_path() && !argument.name) {
        throw std::runtime_error(
            "the computer plays on the server: meet it with --level, or add it to a tournament as its "
            "organiser");
    }
    BotOptions bare = options;
    bare.has_sandbox = false;
    Preparer preparer(bare, settings, {}, [] {});
    auto bot = in_place(argument, preparer);
    if (!bot) {
        Gatherer gatherer(bare, preparer, [](const std::string&) {});
        gatherer.add(argument);
        const std::vector<Submission> submissions = gatherer.take();
        if (submissions.size() > 1) {
            throw std::runtime_error(argument.target + " holds several bots. Name one of them");
        }
        bot = preparer.prepare(submissions.front());
    }
    if (bot->status != BotStatus::ready) {
        std::cerr << printable_lines(bot->compiler_output);
        throw std::runtime_error(argument.target + " " + bot->error);
    }
    bot->name = name_like(bot->full_name);
    return *bot;
}

void require_playable(const Bot& bot, const Settings& settings, bool has_openings) {
    if (bot.language == Language::gomocup && !gomocup::can_play(settings)) {
        throw std::runtime_error(
            bot.source +
            " is a Gomocup engine, so it plays only five in a row: that is --size 15, or --variant exact");
    }
    if (bot.language == Language::codingame && !codingame::can_play(settings)) {
        throw std::runtime_error(
            bot.source +
            " is a CodinGame bot, so it plays only 3x3, --variant majority or --variant ultimate");
    }
    if (bot.language == Language::codingame && has_openings) {
        throw std::runtime_error(bot.source +
                                 " speaks CodinGame's protocol, which begins from the empty board, so it "
                                 "can't play from an opening");
    }
}

}  // namespace ttt::client
