#include <iostream>

#include <fmt/core.h>

#include "client/bots/bot_player.hpp"
#include "client/bots/options.hpp"
#include "client/bots/submissions/gather.hpp"
#include "client/shared/connection/endings.hpp"
#include "client/shared/pages/sentences.hpp"
#include "common/system/data_directory.hpp"

namespace ttt::client {
namespace {

void say(const std::string& line) {
    std::cout << line << '\n' << std::flush;
}

// Finds the bot its matches, and says how they go.
class BotMatchLoop {
public:
    BotMatchLoop(UnattendedSession& unattended, const Bot& bot, const BotOptions& options)
        : session_(unattended.session()),
          bot_(bot),
          player_(unattended, bot, options, log_, core_),
          match_(session_.welcome().match) {}

    // An unfinished match is played first. It replaces the requested match, unless the request is to join a
    // friend.
    void play_match(const Request& request) {
        if (match_) {
            play_out(request);
            if (!request.is<request::Join>()) {
                return;
            }
        }
        if (const auto* join = request.as<request::Join>()) {
            const Offer offer = granted(session_.ask(request::Offer{join->code}));
            require_playable(bot_, offer.settings, !offer.openings.empty());
        }
        ask_for(request);
        play_out(request);
    }

    void play_tournament(const std::string& code) {
        Tournament tournament = granted(session_.ask(request::Tournament{code}));
        require_playable(bot_, tournament.about.settings, !tournament.openings.empty());
        tournament = granted(session_.ask(request::TournamentJoin{code}));
        say(fmt::format("{} has entered {}.", session_.welcome().name, tournament.about.title));
        tournament = granted(session_.ask(request::Follow{code}));
        while (tournament.about.status != TournamentStatus::ended || match_) {
            const Message event = next_event();
            if (const auto* news = event.as<Tournament>()) {
                tournament = *news;
            } else if (event.is<Welcome>()) {  // following ended with the old connection
                tournament = granted(session_.ask(request::Follow{code}));
            }
        }
        const auto own = granted(session_.ask(request::Tournament{code})).own;
        say(own ? fmt::format("The tournament has ended: place {} of {}, with {} {}.", own->rank,
                              tournament.about.entrant_count, own->points,
                              own->points == 1 ? "point" : "points")
                : "The tournament has ended.");
    }

private:
    void ask_for(const Request& request) {
        if (const auto error = session_.ask_for_match(request)) {
            throw std::runtime_error(error->message);
        }
    }

    void play_out(const Request& request) {
        for (const int before = matches_ended_; matches_ended_ == before;) {
            const Message event = next_event();
            const auto* welcome = event.as<Welcome>();
            if (event.is<Waiting>()) {
                say("Waiting for an opponent.");
            } else if (welcome != nullptr && !welcome->match && !session_.has_event() &&
                       matches_ended_ == before) {
                ask_for(request);  // the offer ended with the old connection
            }
        }
    }

    Message next_event() {
        Message event = player_.next_event();
        const auto* welcome = event.as<Welcome>();
        if (const auto* state = event.as<State>()) {
            report(*state);
        } else if (welcome != nullptr && match_ && welcome->match != match_) {
            report(granted(session_.ask(request::Show{*match_})));
        }
        return event;
    }

    void report(const State& state) {
        if (std::exchange(announced_, state.match) != state.match) {
            rounds_told_ = 0;
            say(fmt::format("Match {} against {}: {}.", state.match,
                            opponent_of(state, session_.welcome().name).name, settings_text(state.settings)));
        }
        if (state.result && (std::exchange(rounds_told_, state.round) != state.round || state.match_result)) {
            std::ranges::for_each(result_lines(state), say);
        }
        match_ = state.match_result ? std::nullopt : std::optional(state.match);
        matches_ended_ += state.match_result ? 1 : 0;
    }

    ClientSession& session_;
    const Bot& bot_;
    BotLog log_;
    FairSemaphore core_{1};
    BotPlayer player_;
    std::optional<std::string> match_;  // the match in progress
    std::string announced_;
    int rounds_told_ = 0;
    int matches_ended_ = 0;
};

Request match_request(const BotCommand& options, const Bot& bot) {
    if (options.friends_code) {
        return request::Join{*options.friends_code};
    }
    require_playable(bot, *settings_for(Opponent::computer, options.settings), options.openings.has_value());
    return request::Play{.opponent = options.plays_online ? Opponent::anyone : Opponent::computer,
                         .settings = options.settings,
                         .openings = options.openings,
                         .rated = options.rated};
}

}  // namespace

void run_bot(const BotCommand& options) try {
    const Bot bot = own_bot(options.bot, *settings_for(Opponent::computer, options.settings));
    const auto name = options.name ? parse_name(*options.name) : bot.name;
    if (!name) {
        throw std::runtime_error("--name: " + name.error().message);
    }
    const auto request = options.tournament ? std::nullopt : std::optional(match_request(options, bot));
    if ((options.friends_code || options.tournament) && (options.openings || options.settings.second)) {
        std::cerr
            << "--second and --opening don't apply: the friend or the tournament has settled the match.\n";
    }
    UnattendedSession unattended(options.server, options.ca_file,
                                 [](const std::string& notice) { std::cerr << notice << '\n'; });
    if (const auto error = unattended.sign_in(Keyring(data_directory()), *name, options.invite)) {
        throw std::runtime_error(
            fmt::format("cannot sign in as {}: {}{}", name->text, error->message,
                        error->code == ErrorCode::name_taken ? " Choose another with --name." : ""));
    }
    BotMatchLoop outing(unattended, bot, options.bot);
    request ? outing.play_match(*request) : outing.play_tournament(options.tournament.value_or(""));
} catch (const Quit&) {
    throw std::runtime_error("interrupted. The same command takes up a match that is still in play");
}

}  // namespace ttt::client
