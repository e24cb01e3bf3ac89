#pragma once

#include <functional>
#include <map>

#include "client/bots/submissions/preparer.hpp"
#include "client/shared/tell.hpp"

// Which files belong to a bot that has no folder to itself.
namespace ttt::client {

// Whether the folder holds an arena's or a grading's results, from this run or an earlier one.
bool holds_results(const std::filesystem::path& folder, const BotOptions& options);

// An archive counts too, since it may hold a bot.
bool holds_a_bot(const std::filesystem::path& folder);

// A loose bot's own files are itself, the helpers that it loads, and the data that those name. Another bot
// is never among them.
class LooseFiles {
public:
    LooseFiles(const BotOptions& options, Preparer& preparer, Tell tell)
        : options_(options), preparer_(preparer), tell_(std::move(tell)) {}

    const Source& source(const std::filesystem::path& file);

    // `path` is a file that another file loads, or an imported folder. A file is run once to see if it moves.
    bool is_helper(const std::filesystem::path& path, Language language);

    Submission submission(const std::filesystem::path& file, Bot bot, OwnModules own_modules);

    // The bot's files are those that the command names, with their helpers, each at its real path. Throws if
    // the command can't be run.
    Bot bot_of_command(const std::string& command, Bot bot);

private:
    using Paths = std::set<std::filesystem::path>;
    using IsOwn = std::function<bool(const std::filesystem::path& loaded)>;

    Paths own_files(const std::filesystem::path& file, Language language);
    Paths loaded_from(const std::filesystem::path& file, const IsOwn& is_own);
    void add_named_in(const std::filesystem::path& folder, const Source& user, const IsOwn& is_own,
                      Paths& found, int depth);
    Submission copy_of(const std::filesystem::path& file, const Paths& own, Bot bot, OwnModules own_modules);
    const std::vector<std::filesystem::path>& entries_of(const std::filesystem::path& folder);

    const BotOptions& options_;
    Preparer& preparer_;
    Tell tell_;
    std::map<std::filesystem::path, Source> sources_;
    std::map<std::filesystem::path, std::vector<std::filesystem::path>> entries_;
    std::map<std::filesystem::path, bool> are_helpers_;
};

}  // namespace ttt::client
