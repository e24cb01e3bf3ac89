#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/shared/options.hpp"
#include "protocol/tournament.hpp"

namespace ttt::client {

// The options of every command that runs programs.
struct BotOptions {
    std::vector<std::string> bots;
    int move_ms = 1000;
    int memory_mib = 1024;
    int pace_ms = 0;
    std::string wrap;
    bool has_sandbox = true;  // ignored if there is a wrapper
    std::optional<int> jobs;
    std::string results_folder;
};

struct ArenaOptions {
    TournamentOptions tournament{.format = Format::round_robin};
    int rounds = 10;
    std::string openings_file;  // or "random" or "none"
    bool watches = false;
};

inline constexpr int max_rounds_of_two = 20'000;

enum class Rubric : std::uint8_t { decent, perfect };

constexpr auto spellings(Rubric /*tag*/) {
    return spelled("decent", "perfect");
}

// A whole command line of `bot`, `arena`, `grade` or `computer --bot`.
struct BotCommand : CommonOptions {
    BotOptions bot;
    ArenaOptions arena;
    Rubric rubric = Rubric::decent;
    int seed = 1;

    // Where `bot` plays.
    bool plays_online = false;
    std::optional<std::string> friends_code;
    std::optional<std::string> tournament;
};

// Each command throws, with a message for the user, on any failure.
void run_bot(const BotCommand& options);
void run_arena(const BotCommand& options);
void run_grade(const BotCommand& options);

}  // namespace ttt::client
