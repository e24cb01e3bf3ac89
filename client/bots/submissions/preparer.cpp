#include "client/bots/submissions/preparer.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "client/bots/exports/files.hpp"
#include "client/bots/runner.hpp"
#include "client/bots/submissions/toolchains.hpp"
#include "common/system/crypto.hpp"
#include "common/system/start_of_file.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

std::string hash_of_file(const fs::path& file) {
    return sha256_hex(start_of_file(file, fs::file_size(file)));
}

std::set<fs::path> files_below(const fs::path& folder) {
    std::set<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) {
            files.insert(entry.path());
        }
    }
    return files;
}

// `is_rival` is set if the candidate is another file called bot.
bool is_better(Preparer::Trial its, Preparer::Trial best, bool is_rival) {
    using enum Preparer::Trial;
    if (best == moved_as_a_starter) {
        return is_rival && its != best && its != did_nothing;
    }
    return its == moved || (its == moved_as_a_starter && !is_rival) || (best == did_nothing && its == failed);
}

// Results folders store fingerprints, so a loose bot's must keep its format. Its helpers' names are covered
// by its text.
std::string fingerprint_of(const Submission& submission) {
    if (submission.main.empty()) {
        return hash_of_files(submission.files, {});
    }
    std::string hashes = hash_of_file(submission.main);
    for (const fs::path& file : files_below(submission.files)) {
        hashes += file == submission.main ? "" : hash_of_file(file);
    }
    return hashes;
}

std::vector<fs::path> with_folder(std::vector<fs::path> folders, const fs::path& another) {
    folders.push_back(fs::canonical(another));
    return folders;
}

bool is_called_bot(const Source& source) {
    return ascii_lower(source.path.stem().string()) == "bot";
}

// The likeliest to be the bot comes first.
std::vector<const Source*> candidates_among(const std::vector<Source>& sources) {
    const bool has_only_tests = std::ranges::all_of(sources, &Source::is_test);
    std::vector<const Source*> candidates;
    for (const Source& source : sources) {
        if (source.is_program() && source.kind != FileKind::unsupported && !source.is_kit() &&
            (!source.is_test() || has_only_tests)) {
            candidates.push_back(&source);
        }
    }
    std::ranges::stable_sort(candidates, {}, [](const Source* source) {
        const bool is_starter = source->is_starter();
        return std::tuple(!source->can_start(), source->is_built(), !is_called_bot(*source) || is_starter,
                          !source->reads_turns(), is_starter,
                          std::distance(source->path.begin(), source->path.end()),
                          ascii_lower(source->path.stem().string()) != "main");
    });
    return candidates;
}

std::string why_no_bot(const fs::path& files, const std::vector<Source>& sources) {
    const auto foreign = std::ranges::find(sources, FileKind::unsupported, &Source::kind);
    if (foreign != sources.end()) {
        return fmt::format("has {}, which can't be run or built here", foreign->path.filename().string());
    }
    const std::set<fs::path> all = files_below(files);
    return all.empty()
               ? "has no files"
               : fmt::format("has no program in Python, C, C++, Java, C#, JavaScript or the shell, only {}{}",
                             all.begin()->filename().string(), all.size() > 1 ? " and the like" : "");
}

Bot without_a_bot(Bot bot, std::string why) {
    bot.status = BotStatus::no_bot;
    bot.error = std::move(why);
    return bot;
}

// The teacher is told if other files could have been the bot.
void note_others(Bot& bot, const fs::path& files, const Source& main,
                 const std::vector<const Source*>& candidates) {
    constexpr std::size_t most_named = 3;
    Words others;
    for (const Source* other : candidates) {
        if (other != &main && other->can_start() && !other->is_built() && other->reads_turns() &&
            !main.loads(other->path) && others.size() < most_named) {
            others.push_back(other->path.lexically_relative(files));
        }
    }
    if (!others.empty()) {
        bot.notes.push_back(fmt::format("took {}, not {}", bot.file, fmt::join(others, " or ")));
    }
}

}  // namespace

std::string hash_of_files(const fs::path& folder, const std::set<fs::path>& except) {
    std::string all;
    for (const fs::path& file : files_below(folder)) {
        all +=
            except.contains(file) ? "" : file.lexically_relative(folder).string() + '\n' + hash_of_file(file);
    }
    return all.empty() ? "" : sha256_hex(all);
}

Preparer::Preparer(const BotOptions& options, const Settings& settings, std::vector<fs::path> private_folders,
                   const CheckIn& check_in, BuildCache* builds)
    : options_(options),
      settings_(settings),
      check_in_(check_in),
      builds_(builds),
      launcher_(options, with_folder(std::move(private_folders), workspace_->path()), new_folder(),
                check_in) {}

fs::path Preparer::new_folder() {
    fs::path folder = fs::canonical(workspace_->path()) / std::to_string(++folders_made_) / "bot";
    fs::create_directories(folder);
    return folder;
}

Bot Preparer::prepare(Submission submission) {
    if (submission.files.empty() || submission.bot.status != BotStatus::ready) {
        return submission.bot;
    }
    submission.bot.fingerprint = fingerprint_of(submission);
    fs::remove_all(submission.files / ".built");
    submission.build_key = builds_ != nullptr ? hash_of_files(submission.files, {}) : "";
    std::vector<Source> sources = sources_below(submission.files);
    if (!submission.main.empty() && std::ranges::count(sources, submission.main, &Source::path) == 0) {
        sources.push_back(read_source(submission.main));  // the main file is hidden, so it wasn't listed
    }
    const auto main = std::ranges::find(sources, submission.main, &Source::path);
    for (Source& source : sources) {
        if (source.needs_compiler() || source.kind == FileKind::header) {
            fit_for_compiler(source);
        }
    }
    try {
        Bot bot = main == sources.end() ? best_of(submission, sources)
                                        : with_main(submission.bot, submission, *main, sources);
        bot.workspace = workspace_;
        bot.seems_to_read_turns = std::ranges::any_of(sources, &Source::reads_turns);
        return bot;
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(submission.bot.source + ": " + error.what());
    }
}

// A file called bot is taken as the student's choice, unless it is an unchanged starter. Another file wins
// only if it drives that file, or is also called bot and plays better.
Bot Preparer::best_of(const Submission& submission, const std::vector<Source>& sources) {
    constexpr int most_trials = 8;
    const std::vector<const Source*> candidates = candidates_among(sources);
    if (candidates.empty()) {
        return without_a_bot(submission.bot, why_no_bot(submission.files, sources));
    }
    const Source* const first = candidates.front();
    const auto is_rival = [&](const Source* other) {
        return is_called_bot(*first) && is_called_bot(*other) && other->kind != first->kind &&
               !other->is_built();
    };
    const auto may_be_it = [&](const Source* other) {
        return other != first && other->can_start() && (!other->is_built() || first->is_built()) &&
               (!is_called_bot(*first) || is_rival(other) || other->loads(first->path) ||
                other->loads(first->path.parent_path().filename()));
    };
    const Source* chosen = first;
    Bot bot = with_main(submission.bot, submission, *first, sources);
    Trial trial = std::ranges::any_of(candidates, may_be_it) ? try_out(bot) : Trial::moved;
    for (int trials = 0; const Source* other : candidates) {
        const bool is_open = trial != Trial::moved && (trial != Trial::moved_as_a_starter || is_rival(other));
        if (!is_open || !may_be_it(other) || ++trials >= most_trials) {
            continue;
        }
        try {
            Bot another = with_main(submission.bot, submission, *other, sources);
            if (const Trial its = try_out(another); is_better(its, trial, is_rival(other))) {
                bot = std::move(another);
                chosen = other;
                trial = its;
            }
        } catch (const MissingProgram&) {
            if (other->seems_a_bot() && other->kind != FileKind::script) {
                throw;
            }
        }
    }
    note_others(bot, submission.files, *chosen, candidates);
    return bot;
}

Bot Preparer::with_main(Bot bot, const Submission& submission, const Source& main,
                        const std::vector<Source>& sources) {
    bot.file = main.path.lexically_relative(submission.files);
    if (main.kind == FileKind::unsupported) {
        return without_a_bot(bot, why_no_bot(submission.files, {main}));
    }
    if (main.needs_compiler()) {
        build(bot, submission, main, sources);
        return bot;
    }
    try {
        fs::permissions(main.path, fs::perms::owner_exec, fs::perm_options::add);
        auto [job, check] = how_to_run(main, submission.own_modules);
        launcher_.require_working(job, check);
        job.files = submission.files;
        job.folder /= fs::path(bot.file).parent_path();
        bot.launch = launcher_.launch_for(job);
        return bot;
    } catch (const UnknownInterpreter& unknown) {
        if (!submission.main.empty()) {
            throw;
        }
        return without_a_bot(bot, std::string("can't be run: ") + unknown.what());
    }
}

// A file that the bot doesn't need may not compile, so the build is also tried without the other sources.
Launcher::Ending Preparer::compile(const fs::path& files, const Source& main, std::vector<Source> helpers,
                                   const std::string& output) const {
    const auto attempt = [&] {
        Job job = recipe_for(main, helpers, files, output).build;
        job.files = files;
        return launcher_.run_to_end(job);
    };
    Launcher::Ending ending = attempt();
    if (ending.fault && !ending.fault->is_timeout &&
        std::erase_if(helpers, std::mem_fn(&Source::needs_compiler)) > 0) {
        if (Launcher::Ending alone = attempt(); !alone.fault) {
            return alone;
        }
    }
    return ending;
}

void Preparer::build(Bot& bot, const Submission& submission, const Source& main,
                     const std::vector<Source>& sources) {
    const fs::path& files = submission.files;
    const fs::path packed = new_folder() / "built.tar";
    const std::string output = "./.built/" + sha256_hex(bot.file).substr(0, 8);
    std::vector<Source> helpers;
    std::ranges::copy_if(sources, std::back_inserter(helpers), [&](const Source& source) {
        return source.path != main.path && !source.is_test() &&
               !(source.needs_compiler() && source.can_start());
    });
    const std::string key = submission.build_key + ' ' + bot.file;
    const auto known = builds_ != nullptr ? builds_->find(key) : std::nullopt;
    const Launcher::Ending ending =
        known ? Launcher::Ending{.output = *known} : compile(files, main, helpers, output);
    if (ending.fault) {
        require_compiler(main.kind);
        bot.status = BotStatus::did_not_build;
        bot.error = ending.fault->message.starts_with("exited")
                        ? "didn't build"
                        : "didn't build: the compiler " + ending.fault->message;
        bot.compiler_output = ending.errors;
        return;
    }
    std::ofstream(packed, std::ios::binary) << ending.output;
    unpack_export(packed, files / output);
    if (builds_ != nullptr && !known) {
        builds_->keep(key, ending.output);
    }
    Job run = recipe_for(main, helpers, files, output).run;
    run.files = files;
    launcher_.require_working(
        run, run.programs.empty()
                 ? Words()
                 : Words{run.programs.front(), main.kind == FileKind::java ? "-version" : "--version"});
    bot.launch = launcher_.launch_for(run);
}

void Preparer::require_compiler(FileKind kind) {
    const std::lock_guard guard(mutex_);
    if (working_compilers_.contains(kind)) {
        return;
    }
    const fs::path folder = new_folder();
    Job job = recipe_for(write_empty_program(kind, folder), {}, folder, ".").build;
    job.files = folder;
    if (const auto ending = launcher_.run_to_end(job); ending.fault) {
        throw std::runtime_error(fmt::format("{} can't build even an empty program {}: it {}. {}",
                                             job.programs.front(), launcher_.where(), ending.fault->message,
                                             ending.errors.substr(0, ending.errors.find('\n'))));
    }
    working_compilers_.insert(kind);
}

// The trial position is a few moves in, where a bot that searches the whole game is quick. On 3x3 the bot can
// win there, and the first free cell loses. A CodinGame bot can only begin at the beginning.
Preparer::Trial Preparer::try_out(const Bot& bot) const {
    const int moves = bot.language == Language::codingame ? 0 : 4;
    Game game(settings_);
    for (int made = 0; made < moves; ++made) {
        const auto legal = game.legal_moves();
        const Game next = game.with(made % 2 == 0 ? legal.back() : legal[legal.size() / 2]);
        game = next.outcome() ? game : next;
    }
    BotLog log = BotLog::in_memory();
    Runner runner(bot, options_.memory_mib, log, BetweenQuestions::awake);
    const auto move =
        runner.move(state_of(game, "trial"),
                    {.for_move = std::chrono::milliseconds(options_.move_ms), .check_in = check_in_});
    if (runner.has_printed_a_move()) {
        return move && move->cell == game.legal_moves().front() ? Trial::moved_as_a_starter : Trial::moved;
    }
    return runner.did_nothing() ? Trial::did_nothing : Trial::failed;
}

}  // namespace ttt::client
