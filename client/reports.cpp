#include "client/reports.hpp"

#include <iostream>

#include "client/dialogs/replay.hpp"
#include "client/dialogs/stats.hpp"
#include "client/identity/keyring.hpp"
#include "client/pages/csv.hpp"
#include "client/pages/match_pages.hpp"
#include "client/pages/pages.hpp"
#include "client/pages/review.hpp"
#include "common/system/data_directory.hpp"

namespace ttt {
namespace {

using Subcommand = ClientOptions::Subcommand;
using Output = ClientOptions::Output;

class Report {
public:
    Report(Console& console, const ClientOptions& options)
        : console_(console), session_(console.session()), options_(options) {}

    void print() {
        const request::Page& page = options_.page;
        switch (options_.command) {
            case Subcommand::lobby:
                print_reply(request::Lobby{page}, lobby_page);
                break;
            case Subcommand::leaderboard:
                print_reply(request::Leaderboard{options_.settings.variant, options_.settings.size,
                                                 options_.settings.win, player(), page},
                            leaderboard_page);
                break;
            case Subcommand::history:
                print_reply(request::History{required_player(), page}, history_page);
                break;
            case Subcommand::player:
                print_reply(request::Profile{required_player()}, profile_page);
                break;
            case Subcommand::replay:
                print_replay();
                break;
            default:
                print_stats();
        }
    }

private:
    // Whoever is named, or else the usual player on this computer.
    std::optional<std::string> player() const {
        if (options_.player || options_.name) {
            return options_.player ? options_.player : options_.name;
        }
        const std::vector<Name> known = Keyring(data_directory()).names();
        return known.empty() ? std::nullopt : std::optional(known.front().text);
    }

    std::string required_player() const {
        if (auto name = player()) {
            return std::move(*name);
        }
        throw std::runtime_error(
            "nobody has played on this computer yet, so say whom you mean with --player NAME");
    }

    template <class Reply>
    static Reply granted(const Expected<Reply, Error>& reply) {
        if (!reply) {
            throw std::runtime_error(reply.error().message);
        }
        return *reply;
    }

    template <class Reply>
    void print_reply(const Request& request, Page (*page_of)(const Reply&)) {
        const Reply reply = granted(session_.ask<Reply>(request));
        options_.output == Output::json ? print_json(reply) : console_.view().show(page_of(reply));
    }

    void print_stats() {
        const Stats stats =
            options_.player ? fetch_player_stats(session_, *options_.player) : fetch_all_stats(session_);
        if (options_.output == Output::csv) {
            std::cout << players_as_csv(stats.players);
        } else {
            options_.output == Output::json ? print_json(stats) : console_.view().show(stats_page(stats));
        }
    }

    void print_replay() {
        const Replay replay = granted(fetch_replay(session_, options_.match));
        if (options_.output == Output::json) {
            print_json(replay);
            return;
        }
        for (std::size_t round = 0; round < replay.rounds.size(); ++round) {
            const MatchScreen screen =
                replay_screen(replay, round, replay.rounds[round].moves.size(), options_.origin);
            console_.view().show(screen);
            console_.view().show(moves_page(screen));
        }
    }

    Console& console_;
    Session& session_;
    const ClientOptions& options_;
};

}  // namespace

void print_report(Console& console, const ClientOptions& options) {
    Report(console, options).print();
}

void print_json(const Message& message) {
    std::cout << encode(message) << '\n' << std::flush;
}

}  // namespace ttt
