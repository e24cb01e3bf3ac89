#pragma once

#include "client/bots/bot.hpp"
#include "client/bots/options.hpp"
#include "client/bots/parallel.hpp"
#include "client/bots/progress.hpp"

namespace ttt::client {

// Returns a Bot for each program and student in the arguments: built, confined and uniquely named. `progress`
// is told what was skipped, and why. Throws on a failure that is no student's fault.
std::vector<Bot> gather_bots(const BotOptions& options, const Settings& settings, ProgressBar& progress,
                             Interruptions& interruptions);

// The files and folders that the arguments name. Throws if an argument is neither one nor any other bot.
std::set<std::filesystem::path> paths_among(const BotOptions& options);

// The user's own bot has no sandbox, and a script runs where it is. Throws unless there is exactly one bot,
// and it is ready.
Bot own_bot(const BotOptions& options, const Settings& settings);

// Throws if the bot can't play with these settings.
void require_playable(const Bot& bot, const Settings& settings);

}  // namespace ttt::client
