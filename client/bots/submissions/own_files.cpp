#include "client/bots/submissions/own_files.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "client/bots/exports/files.hpp"
#include "client/bots/paths.hpp"
#include "common/charset.hpp"
#include "common/system/crypto.hpp"
#include "common/system/start_of_file.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

// A teacher's documents are never a bot's data, even if the bot guesses their names.
bool is_document(const fs::path& file) {
    constexpr std::array endings{".csv", ".tsv", ".xls", ".xlsx", ".ods", ".doc", ".docx", ".odt", ".pdf"};
    return std::ranges::count(endings, ascii_lower(file.extension().string())) > 0 || is_archive(file);
}

// Each copy keeps its path relative to `base`.
MaybeError copy_all(const std::set<fs::path>& paths, const fs::path& base, const fs::path& into) {
    constexpr std::uintmax_t most_mib = 512;
    std::uintmax_t bytes = 0;
    for (const fs::path& path : paths) {
        const fs::path copy = into / path.lexically_relative(base);
        if (fs::is_directory(path)) {
            if (auto error = copy_submission(fs::canonical(path), copy)) {
                return error;
            }
        } else if (bytes += fs::file_size(path); bytes > most_mib << 20U) {
            return Error{fmt::format("has more than {} MiB of files", most_mib)};
        } else {
            fs::create_directories(copy.parent_path());
            fs::copy_file(path, copy, fs::copy_options::skip_existing);
            fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
        }
    }
    return std::nullopt;
}

// Returns the command's words and their parts, since a path may be inside --book=FILE or a class path.
std::set<std::string> possible_paths_in(const std::string& command) {
    const Words words = plain_words(command).value_or(Words());
    std::set<std::string> paths(words.begin(), words.end());
    for (const std::string_view separators : {"'\"", " \t\n'\";&|<>()=:,"}) {
        for (std::size_t start = 0; start < command.size();) {
            const std::size_t end = std::min(command.find_first_of(separators, start), command.size());
            paths.insert(command.substr(start, end - start));
            start = end + 1;
        }
    }
    paths.erase("");
    return paths;
}

bool has_an_archive(const fs::path& folder) {
    std::error_code ignored;
    return std::any_of(fs::directory_iterator(folder, ignored), {},
                       [](const auto& entry) { return is_archive(entry.path()); });
}

// An imported package may have a module called tictactoe, so that name alone doesn't make it a bot.
bool is_a_package(const fs::path& folder) {
    const std::vector<Source> sources = sources_below(folder);
    return !sources.empty() && !has_an_archive(folder) &&
           std::ranges::none_of(sources, [](const Source& source) {
               return source.seems_a_bot() && (source.reads_input() || !is_named_after_the_game(source.path));
           });
}

// A program counts as installed if it is in $PATH, or in an installation's bin.
std::optional<fs::path> installed_program(const std::string& word) {
    const auto program = find_program(word);
    const fs::path folder = program.value_or("").parent_path();
    const bool is_installed = word.find('/') == std::string::npos ||
                              (folder.filename() == "bin" && fs::exists(folder.parent_path() / "lib"));
    return is_installed ? program : std::nullopt;
}

// A word that names a file is hashed by the file's contents.
std::string hash_of_word(const std::string& word) {
    std::error_code ignored;
    return sha256_hex(fs::is_regular_file(word, ignored) ? start_of_file(word, fs::file_size(word)) : word);
}

fs::path whole_path(const std::string& word) {
    const fs::path path = fs::absolute(word).lexically_normal();
    return path.has_filename() ? path : path.parent_path();
}

}  // namespace

bool holds_results(const fs::path& folder, const BotOptions& options) {
    std::error_code ignored;
    return fs::equivalent(folder, options.results_folder, ignored) ||
           fs::exists(folder / "arena.json", ignored) ||
           (fs::exists(folder / "grades.csv", ignored) && fs::exists(folder / "feedback", ignored));
}

bool holds_a_bot(const fs::path& folder) {
    return has_an_archive(folder) || std::ranges::any_of(sources_below(folder), &Source::seems_a_bot);
}

const Source& LooseFiles::source(const fs::path& file) {
    const auto known = sources_.find(file);
    return known != sources_.end() ? known->second : sources_[file] = read_source(file);
}

const std::vector<fs::path>& LooseFiles::entries_of(const fs::path& folder) {
    constexpr std::size_t most_entries = 100'000;
    const auto [known, is_new] = entries_.try_emplace(folder);
    std::error_code ignored;
    for (fs::directory_iterator entry(folder, ignored);
         is_new && entry != fs::end(entry) && known->second.size() < most_entries; ++entry) {
        if (!is_stray(entry->path()) && (entry->is_regular_file(ignored) || entry->is_directory(ignored))) {
            known->second.push_back(entry->path());
        }
    }
    return known->second;
}

// A loaded file isn't always a helper: a bot may build on another bot, or be called random.py.
bool LooseFiles::is_helper(const fs::path& path, Language language) {
    if (const auto known = are_helpers_.find(path); known != are_helpers_.end()) {
        return known->second;
    }
    if (fs::is_directory(path)) {
        return are_helpers_[path] = is_a_package(path);
    }
    const Source& helper = source(path);
    if (!helper.can_start() || helper.needs_compiler()) {
        return !helper.can_start();
    }
    const Paths all = loaded_from(path, [](const fs::path& loaded) { return !is_document(loaded); });
    const auto trial = preparer_.try_out(
        preparer_.prepare(copy_of(path, all, {.source = path, .language = language}, OwnModules::last)));
    return are_helpers_[path] = trial == Preparer::Trial::did_nothing ||
                                (trial == Preparer::Trial::failed && !helper.reads_turns());
}

// Adds the files in the folder that `user` names and, if `user` imports the folder, the files in its
// language.
void LooseFiles::add_named_in(const fs::path& folder, const Source& user, const IsOwn& is_own, Paths& found,
                              int depth) {
    constexpr int deepest = 4;
    for (const fs::path& entry : entries_of(folder)) {
        if (found.contains(entry) || !user.loads(entry)) {
            continue;
        }
        if (!fs::is_directory(entry)) {
            if (is_own(entry)) {
                found.insert(entry);
            }
        } else if (depth < deepest && !holds_results(entry, options_) &&
                   (!holds_a_bot(entry) || (user.imports(entry) && is_a_package(entry)))) {
            add_named_in(entry, user, is_own, found, depth + 1);
            for (const Source& module : user.imports(entry) ? sources_below(entry) : std::vector<Source>()) {
                if (module.kind == user.kind || module.kind == FileKind::header) {
                    found.insert(module.path);
                }
            }
        }
    }
}

LooseFiles::Paths LooseFiles::loaded_from(const fs::path& file, const IsOwn& is_own) {
    constexpr std::size_t most_settings = 65'536;
    Paths found{file};
    for (Paths done; done != found;) {
        for (const fs::path& next : Paths(found)) {
            if (!done.insert(next).second) {
                continue;
            }
            const bool is_of_an_engine =
                source(file).is_built() && next != file;  // an engine's settings name its weights
            const Source user = is_of_an_engine
                                    ? Source{next, FileKind::other, start_of_file(next, most_settings)}
                                    : source(next);
            for (const fs::path& folder : std::set{file.parent_path(), next.parent_path()}) {
                add_named_in(folder, user, is_own, found, 0);
            }
        }
    }
    return found;
}

LooseFiles::Paths LooseFiles::own_files(const fs::path& file, Language language) {
    const auto shown = [&](const fs::path& path) {
        return path.lexically_relative(file.parent_path()).string();
    };
    Paths withheld;
    Paths own = loaded_from(file, [&](const fs::path& loaded) {
        const bool is_own =
            source(loaded).kind == FileKind::other ? !is_document(loaded) : is_helper(loaded, language);
        if (!is_own && !source(loaded).needs_compiler()) {
            withheld.insert(loaded);
        }
        return is_own;
    });
    for (const fs::path& path : withheld) {
        tell_(fmt::format("{} doesn't get {}, which {}. If it needs that, put both in a folder.", shown(file),
                          shown(path), is_document(path) ? "may be yours" : "is a bot too"));
    }
    for (const fs::path& path : own) {
        if (source(path).kind == FileKind::other || path.parent_path() != file.parent_path()) {
            tell_(fmt::format("{} gets a copy of {}, which it loads.", shown(file), shown(path)));
        }
    }
    return own;
}

Submission LooseFiles::copy_of(const fs::path& file, const Paths& own, Bot bot, OwnModules own_modules) {
    const fs::path folder = preparer_.new_folder();
    if (const auto error = copy_all(own, file.parent_path(), folder)) {
        bot.status = BotStatus::no_bot;
        bot.error = error->message;
    }
    return {std::move(bot), folder, folder / file.filename(), own_modules};
}

Submission LooseFiles::submission(const fs::path& file, Bot bot, OwnModules own_modules) {
    const Paths own = own_files(file, bot.language);
    bot.loose_files = own;
    return copy_of(file, own, std::move(bot), own_modules);
}

Bot LooseFiles::bot_of_command(const std::string& command, Bot bot) {
    const Sandbox* sandbox = preparer_.launcher().sandbox();
    Job job{words_to_run(command), preparer_.new_folder(), "/", fs::current_path()};
    Paths own;
    Paths named_files;
    for (const std::string& word : job.words) {
        bot.fingerprint += hash_of_word(word);
        if (std::error_code ignored; fs::is_regular_file(word, ignored)) {
            named_files.insert(job.files / whole_path(word).relative_path());
        }
    }
    for (const std::string& word : possible_paths_in(command)) {
        const fs::path path = whole_path(word);
        std::error_code ignored;
        const bool is_folder = fs::is_directory(path, ignored);
        if (const auto program = installed_program(word);
            program && (word.find('/') != std::string::npos || !fs::exists(path, ignored))) {
            const std::string real = add_program(job, *program);
            job.words.front() = job.words.front() == *program ? real : job.words.front();
        } else if (is_folder && (is_within(job.folder, path) || is_within(job.files, path) ||
                                 holds_results(path, options_))) {
            if (sandbox != nullptr) {
                throw std::runtime_error(fmt::format(
                    "{} names the folder {}, which holds more than that bot. Give it a folder of its own",
                    bot.source, word));
            }
        } else if (is_within(path, "/usr") && (sandbox == nullptr || sandbox->shows(path))) {
            continue;
        } else if (is_folder) {
            own.insert(path);
        } else if (fs::is_regular_file(path, ignored)) {
            own.merge(own_files(path, bot.language));
        }
    }
    if (const auto error = copy_all(own, "/", job.files); error && sandbox != nullptr) {
        throw std::runtime_error(bot.source + ": " + error->message);
    }
    bot.loose_files = own;
    bot.fingerprint = sha256_hex(bot.fingerprint) + hash_of_files(job.files, named_files);
    bot.workspace = preparer_.workspace();
    preparer_.launcher().require_working(job, {});
    job.files = sandbox != nullptr ? job.files : "/";  // with no sandbox, paths mean the real files
    bot.launch = preparer_.launcher().launch_for(job);
    return bot;
}

}  // namespace ttt::client
