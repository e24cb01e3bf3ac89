#pragma once

#include <mutex>
#include <set>

#include "client/bots/options.hpp"
#include "client/bots/process/sandbox.hpp"
#include "client/bots/program.hpp"

namespace ttt::client {

// Runs students' jobs in the sandbox, under the user's wrapper, or unconfined. Threads may share a Launcher.
class Launcher {
public:
    // Throws if a sandbox is required but unavailable. `empty_folder` must stay empty.
    Launcher(const BotOptions& options, std::vector<std::filesystem::path> private_folders,
             std::filesystem::path empty_folder, CheckIn check_in);

    // Null if there is no sandbox.
    const Sandbox* sandbox() const { return sandbox_ ? &*sandbox_ : nullptr; }

    Launch launch_for(const Job& job) const;

    // Throws unless `check` succeeds with the job's programs, since every bot would otherwise be blamed.
    void require_working(const Job& job, const Words& check);

    struct Ending {
        std::optional<Fault> fault;
        std::string output;
        std::string errors;  // the start of the error output
    };

    // Runs the job within limits that suit a compiler.
    Ending run_to_end(const Job& job) const;

    // "in the sandbox", "under --wrap" or "here"
    const char* where() const;

private:
    std::string wrapper_;
    std::filesystem::path empty_folder_;
    CheckIn check_in_;
    std::optional<Sandbox> sandbox_;
    std::mutex mutex_;
    std::set<Words> working_;
};

}  // namespace ttt::client
