#include "client/bots/submissions/launcher.hpp"

#include <fmt/core.h>

#include "common/text.hpp"

namespace ttt::client {
namespace {

std::string why_it_failed(const Launcher::Ending& ending) {
    const std::string_view errors = trimmed(ending.errors);
    return errors.empty() ? "it " + ending.fault.value_or(Fault()).message
                          : std::string(errors.substr(0, errors.find('\n')));
}

}  // namespace

Launcher::Launcher(const BotOptions& options, std::vector<std::filesystem::path> private_folders,
                   std::filesystem::path empty_folder, CheckIn check_in)
    : wrapper_(options.wrap), empty_folder_(std::move(empty_folder)), check_in_(std::move(check_in)) {
    if (!options.has_sandbox || !wrapper_.empty()) {
        return;
    }
    const auto error = [](const std::string& why) {
        return std::runtime_error(
            fmt::format("there is no sandbox for the bots: {}. It needs bubblewrap 0.8 or later, and user "
                        "namespaces. To let them do "
                        "whatever you can, give --no-sandbox; or give a sandbox of your own with --wrap",
                        why));
    };
    const auto bubblewrap = find_program("bwrap");
    if (!bubblewrap) {
        throw error("bubblewrap isn't installed");
    }
    sandbox_.emplace(*bubblewrap, std::move(private_folders));
    if (const Ending ending = run_to_end({{"/bin/sh", "-c", ""}, empty_folder_}); ending.fault) {
        throw error(why_it_failed(ending));
    }
}

Launch Launcher::launch_for(const Job& job) const {
    if (sandbox_) {
        return sandbox_->launch_for(job);
    }
    return {wrapper_.empty() ? job.words : words_to_run(wrapper_, job.words),
            (job.files / job.folder.lexically_relative(job.files_at)).lexically_normal()};
}

void Launcher::require_working(const Job& job, const Words& check) {
    const Job trial{.words = check.empty() ? Words{"/bin/sh", "-c", ""} : check,
                    .files = empty_folder_,
                    .programs = job.programs,
                    .libraries = job.libraries};
    const std::lock_guard guard(mutex_);
    if (working_.contains(trial.words)) {
        return;
    }
    if (const Ending ending = run_to_end(trial); ending.fault) {
        throw std::runtime_error(wrapper_.empty()
                                     ? fmt::format("{} can't be run {}: {}. Put another first in $PATH",
                                                   trial.words.front(), where(), why_it_failed(ending))
                                     : fmt::format("--wrap can't run {}, which it must let a bot see, or "
                                                   "else put another first in $PATH: {}",
                                                   trial.words.front(), why_it_failed(ending)));
    }
    working_.insert(trial.words);
}

Launcher::Ending Launcher::run_to_end(const Job& job) const {
    using namespace std::chrono_literals;
    constexpr auto longest = 120s;
    constexpr int memory_mib = 2048;
    constexpr std::size_t most_errors = 16'384;
    Process process(launch_for(job));
    Ending ending;
    const Instant began = SteadyClock::now();
    for (Instant look_at = began; !process.status() && !ending.fault;) {
        const Process::Output output = process.read(look_at);
        ending.output += output.standard;
        ending.errors += output.errors.substr(0, most_errors - ending.errors.size());
        if (ending.output.size() > Sandbox::spare_bytes) {
            ending.fault = {fmt::format("made more than {} MiB", Sandbox::spare_bytes >> 20U)};
        } else if (const Instant now = SteadyClock::now(); now - began > longest) {
            ending.fault = {fmt::format("took more than {} seconds", longest.count()), true};
        } else if (now >= look_at) {
            check_in_();
            process.tree().refresh();
            ending.fault = validate_size(process.tree(), process.tree().usage(), memory_mib);
            look_at = now + 50ms;
        }
    }
    if (const auto& status = process.status(); status && *status != 0) {
        ending.fault = {end_text(*status)};
    }
    return ending;
}

const char* Launcher::where() const {
    if (sandbox_) {
        return "in the sandbox";
    }
    return wrapper_.empty() ? "here" : "under --wrap";
}

}  // namespace ttt::client
