#pragma once

#include "client/bots/bot.hpp"
#include "client/bots/options.hpp"
#include "client/bots/parallel.hpp"
#include "client/bots/submissions/build_cache.hpp"
#include "client/shared/tell.hpp"

namespace ttt::client {

// Returns a Bot for each program and student in the arguments: built, confined and uniquely named. `tell`
// is told what was skipped, and why. Throws on a failure that is no student's fault.
std::vector<Bot> gather_bots(const BotOptions& options, const Settings& settings, bool has_openings,
                             const Tell& tell, Interruptions& interruptions, BuildCache* builds = nullptr);

// The user's own bot has no sandbox, and a script runs where it is. Throws unless there is exactly one bot,
// and it is ready.
Bot own_bot(const BotOptions& options, const Settings& settings);

// Throws if the bot can't play with these settings.
void require_playable(const Bot& bot, const Settings& settings, bool has_openings);

}  // namespace ttt::client
