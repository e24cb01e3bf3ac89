#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "client/shared/identity/visit.hpp"
#include "client/shared/options.hpp"
#include "protocol/wire.hpp"

namespace ttt::client {

struct ConsoleOptions : CommonOptions {
    enum class Subcommand : std::uint8_t {
        menu,
        computer,
        online,
        watch,
        stats,
        lobby,
        leaderboard,
        history,
        player,
        replay,
        tournament,
        puzzle
    };
    enum class Output : std::uint8_t { table, json, csv, sgf, psq };
    enum class TournamentPart : std::uint8_t { standings, pairings, crosstable, series };

    Subcommand command = Subcommand::menu;
    Output output = Output::table;
    bool plain = false;
    bool resumes_paused = false;
    bool wants_daily = false;
    bool follows = false;  // follow a match into its rematches, or follow a tournament
    std::optional<Visit> visit;

    // What a report or a replay is about.
    std::optional<std::string> player;
    std::string match;
    std::optional<int> round;
    std::string results_folder;  // an arena's folder, read in place of a server
    std::string game_file;
    std::optional<std::string> tournament;
    TournamentPart tournament_part = TournamentPart::standings;
    std::optional<int> season;
    std::optional<int> limit;
    std::int64_t offset = 0;

    // Whether the command prints something and ends, rather than going on until the player leaves.
    bool is_report() const;
    request::Page page() const { return {limit.value_or(default_page_size), offset}; }
};

// Does what the options ask. Throws, with a message for the player, on any failure.
void run_console(const ConsoleOptions& options, const WaitingBot* bot = nullptr);

// Accepts a replaced server's key, if that key matches `new_key`.
void run_trust(const Addresses& server, const std::string& new_key);

}  // namespace ttt::client
