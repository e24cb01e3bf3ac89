#include "client/console/reports.hpp"

#include <iostream>

#include "client/console/dialogs/dialogs.hpp"
#include "client/console/dialogs/history/replay.hpp"
#include "client/console/records/psq.hpp"
#include "client/console/records/sgf.hpp"
#include "client/shared/connection/paging.hpp"
#include "client/shared/pages/listings.hpp"
#include "client/shared/tournaments/crosstable.hpp"
#include "client/shared/tournaments/tournament_csv.hpp"
#include "client/shared/tournaments/tournament_pages.hpp"

namespace ttt::client {
namespace {

using Subcommand = ConsoleOptions::Subcommand;
using Output = ConsoleOptions::Output;

class Report {
public:
    Report(DialogContext& context, const ConsoleOptions& options)
        : context_(context), session_(context.session()), options_(options) {}

    void print() {
        const request::Page page = options_.page();
        switch (options_.command) {
            case Subcommand::lobby:
                print_reply(request::Lobby{page}, lobby_page);
                break;
            case Subcommand::leaderboard:
                print_list(request::Leaderboard{options_.settings.variant, options_.settings.size,
                                                options_.settings.win, player(), page, options_.season},
                           &Leaderboard::players, leaderboard_page);
                break;
            case Subcommand::history:
                print_list(request::History{required_player(), page}, &History::matches, history_page);
                break;
            case Subcommand::player:
                print_reply(request::Profile{required_player()}, profile_page);
                break;
            case Subcommand::tournament:
                print_tournament();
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
        const std::vector<Name> known = context_.account.names();
        return known.empty() ? std::nullopt : std::optional(known.front().text);
    }

    std::string required_player() const {
        if (auto name = player()) {
            return std::move(*name);
        }
        throw std::runtime_error(std::string(options_.visit ? "you aren't known here by a key"
                                                            : "nobody has played on this computer yet") +
                                 ", so say whom you mean with --player NAME");
    }

    // Makes only the form that is asked for.
    void print_as(const auto& reply, auto make_csv, auto make_page) {
        if (options_.output == Output::csv) {
            std::cout << make_csv();
        } else if (options_.output == Output::json) {
            print_json(reply);
        } else {
            context_.view().show(make_page());
        }
    }

    // The command line refuses --csv for a reply that has none.
    void print(const auto& reply, auto page_of) {
        const auto make_csv = [&] {
            if constexpr (requires { as_csv(reply); }) {
                return as_csv(reply);
            } else {
                return std::string();
            }
        };
        print_as(reply, make_csv, [&] { return page_of(reply); });
    }

    template <class Reply>
    void print_reply(const auto& request, Page (*page_of)(const Reply&)) {
        print(granted(session_.ask(request)), page_of);
    }

    // CSV output has every page, unless there is a limit.
    template <class Reply, class Row>
    void print_list(const auto& request, std::vector<Row> Reply::* rows, Page (*page_of)(const Reply&)) {
        options_.output == Output::csv && !options_.limit
            ? print(granted(ask_for_all_pages(session_, request, rows)), page_of)
            : print_reply(request, page_of);
    }

    void print_stats() {
        print(options_.player ? fetch_player_stats(session_, *options_.player) : fetch_all_stats(session_),
              stats_page);
    }

    void print_tournament() {
        if (!options_.tournament) {
            print_reply(request::Tournaments{options_.page()}, tournaments_page);
            return;
        }
        using Part = ConsoleOptions::TournamentPart;
        const Part part = options_.tournament_part;
        const std::string& code = *options_.tournament;
        if (part == Part::series) {
            const Series series =
                granted(ask_for_all_pages(session_, request::Series{code}, &Series::standings));
            print_as(series, [&] { return series_csv(series); }, [&] { return series_page(series); });
            return;
        }
        const Tournament tournament =
            granted(ask_for_all_pages(session_, request::Tournament{code}, &Tournament::standings));
        if (part == Part::standings) {
            print_as(
                tournament, [&] { return standings_csv(tournament); },
                [&] { return standings_page(tournament); });
            return;
        }
        const Pairings all =
            granted(ask_for_all_pages(session_, request::Pairings{code}, &Pairings::pairings));
        if (part == Part::crosstable) {
            print_as(
                all, [&] { return crosstable_csv(tournament, all.pairings); },
                [&] { return wall_chart(tournament, all.pairings); });
            return;
        }
        const bool has_ended = tournament.about.status == TournamentStatus::ended;
        print_as(
            all, [&] { return pairings_csv(tournament.about, all.pairings); },
            [&] { return pairings_page(all, has_ended); });
    }

    void print_replay() {
        const bool is_export = options_.output == Output::sgf || options_.output == Output::psq;
        const Replay replay =
            granted(ask_for_all_rounds(session_, {.match = options_.match, .review = !is_export}));
        if (options_.round > replay.rounds_played) {
            throw std::runtime_error(no_such_round(replay).message);
        }
        if (options_.output == Output::json) {
            print_json(replay);
            return;
        }
        if (options_.output == Output::psq && replay.rounds_played > 1 && !options_.round) {
            throw std::runtime_error("a PSQ file holds one game, and that match had " +
                                     std::to_string(replay.rounds_played) +
                                     ". Choose one with --round, or use --sgf");
        }
        for (std::size_t round = 0; round < replay.rounds.size(); ++round) {
            if (options_.round && options_.round != replay.rounds[round].number) {
                continue;
            }
            if (options_.output == Output::sgf) {
                std::cout << write_sgf(replay, replay.rounds[round]);
            } else if (options_.output == Output::psq) {
                const auto text = write_psq(replay, replay.rounds[round]);
                std::cout << (text ? *text : throw std::runtime_error(text.error().message));
            } else {
                print_round(context_.view(), replay, round, {context_.wording()});
            }
        }
    }

    DialogContext& context_;
    ClientSession& session_;
    const ConsoleOptions& options_;
};

}  // namespace

void print_report(DialogContext& context, const ConsoleOptions& options) {
    Report(context, options).print();
}

void print_report(Console& console, const ConsoleOptions& options, const GameFile& file) {
    file.print(console, [&](const Replay& replay, const std::string& label) {
        options.output == Output::json
            ? print_json(replay)
            : print_round(console.view(), replay, 0, {.wording = console.wording(), .label = label});
    });
}

void print_json(const Message& message) {
    std::cout << encode(message) << '\n' << std::flush;
}

}  // namespace ttt::client
