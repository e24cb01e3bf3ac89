#pragma once

#include "client/bots/arena/plan.hpp"
#include "client/bots/bot.hpp"
#include "client/bots/options.hpp"
#include "client/bots/progress.hpp"

namespace ttt::client {

// What the command line asks of an arena, checked as far as can be done without a server.
struct ArenaSetup {
    request::TournamentCreate tournament;
    Settings settings;
    std::vector<Bot> bots;
    int jobs = 1;

    Plan::Terms terms(const BotCommand& options) const;
};

// Throws if it can't be played. `progress` hears what the user should know beforehand.
ArenaSetup prepare_arena(const BotCommand& options, ProgressBar& progress);

}  // namespace ttt::client
