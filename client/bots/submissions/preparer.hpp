#pragma once

#include <atomic>

#include "client/bots/bot.hpp"
#include "client/bots/submissions/build_cache.hpp"
#include "client/bots/submissions/launcher.hpp"
#include "client/bots/submissions/toolchains.hpp"

namespace ttt::client {

// A bot that is yet to be found, built or both.
struct Submission {
    Bot bot;
    std::filesystem::path files;  // a copy of the bot's files; empty if there is nothing to prepare
    std::filesystem::path main;   // the file to run or build; empty if it must be found
    OwnModules own_modules = OwnModules::first;
    std::string other_name;  // the enclosing folder's name, used if two bots share a name
    std::string build_key;   // a hash of the files' names and contents before any build, for a `BuildCache`
};

// Makes submissions ready to run, in a temporary folder that lasts as long as any of their bots. Threads may
// share it.
class Preparer {
public:
    Preparer(const BotOptions& options, const Settings& settings,
             std::vector<std::filesystem::path> private_folders, const CheckIn& check_in,
             BuildCache* builds = nullptr);

    // The new folder is empty, and alone in its parent.
    std::filesystem::path new_folder();

    Launcher& launcher() { return launcher_; }
    const std::shared_ptr<TemporaryFolder>& workspace() const { return workspace_; }

    // Throws only for what is no student's fault, such as a missing compiler.
    Bot prepare(Submission submission);

    enum class Trial : std::uint8_t { moved, moved_as_a_starter, did_nothing, failed };

    // Runs the bot for one turn.
    Trial try_out(const Bot& bot) const;

private:
    Bot with_main(Bot bot, const Submission& submission, const Source& main,
                  const std::vector<Source>& sources);
    Bot best_of(const Submission& submission, const std::vector<Source>& sources);
    void build(Bot& bot, const Submission& submission, const Source& main,
               const std::vector<Source>& sources);
    Launcher::Ending compile(const std::filesystem::path& files, const Source& main,
                             std::vector<Source> helpers, const std::string& output) const;
    void require_compiler(FileKind kind);

    const BotOptions& options_;
    Settings settings_;
    CheckIn check_in_;
    BuildCache* builds_;  // may be null
    std::shared_ptr<TemporaryFolder> workspace_ = std::make_shared<TemporaryFolder>();
    std::atomic<int> folders_made_ = 0;
    Launcher launcher_;
    std::mutex mutex_;
    std::set<FileKind> working_compilers_;
};

// Hashes the names and contents of the files below the folder. Empty if there are no files.
std::string hash_of_files(const std::filesystem::path& folder, const std::set<std::filesystem::path>& except);

}  // namespace ttt::client
