#pragma once

#include <vector>

#include "client/bots/arena/plan.hpp"
#include "client/bots/bot.hpp"
#include "client/bots/options.hpp"
#include "client/bots/submissions/build_cache.hpp"
#include "client/shared/tell.hpp"
#include "common/game/openings.hpp"

namespace ttt::client {

// What the command line asks of an arena, checked as far as can be done without a server.
struct ArenaSetup {
    const BotCommand& options;
    request::TournamentCreate tournament;  // without its rounds and openings
    Settings settings;                     // its rounds are those of each pair, which may be several matches
    Openings openings_from_file;
    bool has_random_openings = false;
    std::vector<Bot> bots;
    int jobs = 1;

    bool has_openings() const { return has_random_openings || !openings_from_file.empty(); }
    bool can_take_openings() const;
    bool is_ladder() const { return tournament.options.format == Format::round_robin; }
    bool compares_two() const { return is_ladder() && bots.size() == 2; }
    bool stops_when_clear() const { return settings.rounds > max_rounds; }

    Plan::Terms terms() const;
    std::string extension_of(const Plan& plan) const;

    // The tournament in which bots go on, when each pair has played that many rounds.
    request::TournamentCreate tournament_after(int rounds_played, const CheckIn& check_in) const;
};

// What `extension_of` gives for two bots who play on from those terms' openings, or from none.
std::string extension_with_openings_of(Plan::Terms terms);

// Throws if the options contradict each other, or the file of openings is wrong.
ArenaSetup read_arena_options(const BotCommand& options, const Tell& tell);

// Finds and builds the bots as they are now. Throws if they can't play.
ArenaSetup with_bots(ArenaSetup setup, const Tell& tell, BuildCache* builds = nullptr);

}  // namespace ttt::client
