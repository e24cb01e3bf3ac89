#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "client/bots/options.hpp"
#include "client/identity/visit.hpp"
#include "common/game/settings.hpp"
#include "common/system/addresses.hpp"
#include "protocol/all.hpp"

namespace ttt::client {

struct ClientOptions {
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
        bot,
        arena,
        grade,
        trust
    };
    enum class Output : std::uint8_t { table, json, csv, sgf, psq };

    Subcommand command = Subcommand::menu;
    Addresses server;
    std::string ca_file;
    std::string new_key;
    std::optional<std::string> name;
    std::optional<std::string> invite;
    bool plain = false;
    int origin = 1;  // the number of the first row and column
    RequestedSettings settings;
    std::optional<Openings> openings;
    std::optional<bool> rated;
    bool resumes_paused = false;
    bool follows = false;               // a match into its rematches, or a tournament
    std::optional<std::string> player;  // whom a report is about
    std::string match;
    std::optional<int> round;
    std::string results_folder;  // of an arena, to take the place of a server
    std::string game_file;
    std::optional<std::string> tournament;
    bool wants_pairings = false;
    std::optional<int> season;
    std::optional<int> limit;
    std::int64_t offset = 0;
    Output output = Output::table;
    BotOptions bot;
    bool plays_online = false;
    std::optional<std::string> friends_code;
    ArenaOptions arena;
    GradeOptions grade;
    std::optional<Visit> visit;

    // Whether the command prints something and ends, rather than going on until the player leaves.
    bool is_report() const;

    request::Page page() const { return {limit.value_or(default_page_size), offset}; }
};

// The options, or the exit status once help, the version or a usage error has been printed.
std::variant<ClientOptions, int> parse_client_options(int argc, const char* const* argv);

}  // namespace ttt::client
