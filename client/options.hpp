#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "common/game/settings.hpp"
#include "common/system/address.hpp"
#include "protocol/requests.hpp"

namespace ttt {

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
        replay
    };
    enum class Output : std::uint8_t { table, json, csv };

    Subcommand command = Subcommand::menu;
    Address server;
    std::string ca_file;
    std::optional<std::string> name;
    std::optional<std::string> invite;
    bool plain = false;
    int origin = 1;  // the number of the first row and column
    RequestedSettings settings;
    std::optional<Openings> openings;
    bool resumes_paused = false;
    bool follows_rematches = false;
    std::optional<std::string> player;  // whom a report is about
    std::string match;
    request::Page page;
    Output output = Output::table;
};

// The options, or the exit status once help, the version or a usage error has been printed.
std::variant<ClientOptions, int> parse_client_options(int argc, const char* const* argv);

}  // namespace ttt
