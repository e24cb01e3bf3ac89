#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "client/bots/bot.hpp"
#include "client/bots/options.hpp"
#include "client/bots/progress.hpp"
#include "common/game/openings.hpp"

namespace ttt::client {

struct OpeningsFile {
    Openings openings;  // as many as the match's rounds use
    int count = 0;
    bool counts_from_the_centre = false;
};

// One opening a line, written as for --opening, run together as in "h8i9", or in Gomocup's form, as in
// "0,0, 1,-3". A comment begins with #.
Expected<OpeningsFile> parse_openings_file(std::string_view text, const Settings& settings, int origin);

// What a results folder records of its arena, so that the same command can resume the arena.
struct Plan {
    // Every setting that affects the results, keyed by the user's name for the setting.
    using Terms = std::map<std::string, std::string>;

    Terms terms;
    std::string server;  // the server's id
    std::string organiser;
    std::string tournament;
    std::map<std::string, std::string> aliases;  // for each bot that has another name on the server
};

// Returns nothing if the folder has no plan. Throws if the plan is damaged, or has other terms.
std::optional<Plan> read_plan(const std::filesystem::path& folder, const Plan::Terms& terms);

void write_plan(const std::filesystem::path& folder, const Plan& plan);

// What the command line asks of an arena, checked as far as can be done without a server.
struct ArenaSetup {
    request::TournamentCreate tournament;
    Settings settings;
    std::vector<Bot> bots;
    int jobs = 1;

    Plan::Terms terms(const BotCommand& options) const;
};

// Throws if the arena can't be played. Warnings for the user go to `progress`.
ArenaSetup prepare_arena(const BotCommand& options, ProgressBar& progress);

}  // namespace ttt::client
