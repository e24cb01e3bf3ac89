#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/bots/results/movement.hpp"

namespace ttt::client {

// What a results folder records of its arena, so that the same command can go on with it. A bot is named by
// the text of `Bot::name`.
struct Plan {
    // Every setting that affects the results, keyed by the user's name for the setting.
    using Terms = std::map<std::string, std::string>;

    // `extension` is empty under the plan's terms. Where two bots played on under others, it names their
    // openings.
    struct Event {
        std::string tournament;
        std::vector<std::string> bots;
        std::string extension;
    };

    struct Match {
        std::string id;
        std::array<std::string, 2> bots;  // by seat
        std::string extension;
    };

    Terms terms;
    std::string server;  // the server's id; empty in a new plan
    std::string organiser;
    std::map<std::string, std::string> aliases;       // for each bot that has another name on the server
    std::map<std::string, std::string> fingerprints;  // of each bot as it was last seen, even if it has left
    std::vector<Event> events;                        // the tournaments whose results aren't in `matches`
    std::vector<Match> matches;                       // played out by the bots as `fingerprints` has them
    RankingHistory rankings;

    const std::string& name_on_server(const std::string& bot) const {
        const auto alias = aliases.find(bot);
        return alias == aliases.end() ? bot : alias->second;
    }
};

// Such as "--rounds has changed since". Nothing if the terms are equal.
std::optional<std::string> first_difference(const Plan::Terms& before, const Plan::Terms& now);

// Returns nothing if the folder has no plan. Throws if the plan is damaged.
std::optional<Plan> read_plan(const std::filesystem::path& folder);

void write_plan(const std::filesystem::path& folder, const Plan& plan);

}  // namespace ttt::client
