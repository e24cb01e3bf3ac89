#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "client/console/dialogs/club/club.hpp"
#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/dialogs.hpp"
#include "client/console/dialogs/history/analysis_board.hpp"
#include "client/console/dialogs/history/replay.hpp"
#include "client/console/dialogs/home/home.hpp"
#include "client/console/dialogs/matches/matches.hpp"
#include "client/shared/pages/listings.hpp"
#include "client/shared/tournaments/tournament_pages.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

void tell_if_refused(DialogContext& context, const MaybeError& error) {
    if (error) {
        context.view().tell(error->message);
    }
}

// Shows the reply as a page, or else the error.
template <class Reply>
std::optional<Reply> show(DialogContext& context, const auto& request, Page (*page_of)(const Reply&)) {
    const auto reply = context.session().ask(request);
    if (!reply) {
        context.view().tell(reply.error().message);
        return std::nullopt;
    }
    context.view().show(page_of(*reply));
    return *reply;
}

// Asks until the server knows the name.
std::string ask_player(DialogContext& context) {
    while (true) {
        std::string line = ask_text(context.console, fmt::format("Which player [{}]", context.player_name()));
        if (line.empty()) {
            return context.player_name();
        }
        const auto stats = context.session().ask(request::Stats{.name = line});
        if (stats || stats.error().code != ErrorCode::not_found) {
            return line;
        }
        context.view().tell(stats.error().message);
    }
}

// A row keeps its number while its page is open, and no other row ever takes it.
class LobbyNumbers {
public:
    // Numbers the offers, then the matches, and then the players.
    std::vector<std::size_t> assign(const LobbyListing& lobby, const std::vector<OnlinePlayer>& members,
                                    std::int64_t page_offset) {
        if (std::exchange(page_offset_, page_offset) != page_offset) {
            by_id_.clear();
            highest_ = 0;
        }
        const auto before = std::exchange(by_id_, {});
        std::vector<std::size_t> numbers;
        const auto add = [&](const std::string& id) {
            numbers.push_back(by_id_[id] = before.contains(id) ? before.at(id) : ++highest_);
        };
        std::ranges::for_each(lobby.offers, add, &OfferEntry::code);
        std::ranges::for_each(lobby.matches, add, &MatchEntry::match);
        std::ranges::for_each(members, add,
                              [](const OnlinePlayer& member) { return "player " + member.name; });
        return numbers;
    }

    std::size_t highest() const { return highest_; }

private:
    std::map<std::string, std::size_t> by_id_;
    std::size_t highest_ = 0;
    std::int64_t page_offset_ = 0;
};

std::optional<Online> others_online(DialogContext& context, const request::Page& page) {
    auto online = context.session().ask_once(request::Online{page});
    if (online) {
        std::erase_if(online->players,
                      [&](const OnlinePlayer& member) { return member.name == context.player_name(); });
    }
    return online;
}

// Returns true if the player started a match from the chosen replay.
bool offer_replays(DialogContext& context, Pager& pager, const std::vector<MatchEntry>& matches) {
    const auto row = pager.ask("replay it", matches.size(), matches.size());
    return row && review(context, matches[*row].match);
}

}  // namespace

bool review(DialogContext& context, const std::string& match, bool opens_at_turning) {
    ReplayOptions options{.wording = context.wording(), .opens_at_turning = opens_at_turning};
    if (context.console.is_full_screen()) {
        options.on_event = [&](const Message& event) {
            follow_event(context, event);
            return false;
        };
    }
    const auto end = step_through(context.console, match, options);
    if (!end) {
        context.view().tell(end.error().message);
    } else if (const auto& play_on = end->play_on) {
        play(context, *play_on);
        return true;
    }
    return false;
}

void review_last_match(DialogContext& context) {
    if (const auto last = context.sitting.last_match()) {
        review(context, last->end.match, context.console.is_full_screen());
    } else {
        context.view().tell("You have finished no match in this sitting. Choose history for earlier ones.");
    }
}

void analyse_from_the_start(DialogContext& context, const RequestedSettings& board) {
    const auto settings =
        settings_for(Opponent::guest, {.variant = board.variant, .size = board.size, .win = board.win});
    if (!settings) {
        context.view().tell(settings.error().message);
    } else if (const auto play_on = explore(context.console, {Game(*settings)}, true)) {
        play(context, *play_on);
    }
}

void browse_lobby(DialogContext& context) {
    LobbyNumbers numbering;
    for (Pager pager(context.console); !pager.is_done();) {
        const auto lobby = context.session().ask(request::Lobby{pager.page()});
        if (!lobby) {
            context.view().tell(lobby.error().message);
            return;
        }
        const auto& [offers, matches] = *lobby;
        const std::optional<Online> online = others_online(context, pager.page());
        const std::vector<OnlinePlayer> members = online.value_or(Online()).players;
        const std::vector<std::size_t> numbers = numbering.assign(*lobby, members, pager.page().offset);
        context.view().show(numbered_lobby_page(*lobby, online, numbers));
        const bool has_more_online = online && online->count > pager.page().offset + Pager::rows_per_page;
        const auto chosen = pager.ask(
            members.empty() ? "join or watch" : "join or watch, or to challenge", numbering.highest(),
            has_more_online ? Pager::rows_per_page : std::max(offers.size(), matches.size()));
        if (!chosen) {
            continue;
        }
        const auto row = static_cast<std::size_t>(std::ranges::find(numbers, *chosen + 1) - numbers.begin());
        if (row == numbers.size()) {
            context.view().tell("That one has gone from this page.");
        } else if (row >= offers.size() + matches.size()) {
            challenge(context, members[row - offers.size() - matches.size()].name);
            return;
        } else if (row >= offers.size()) {
            const AfterMatch after =
                context.input().is_interactive() ? AfterMatch::follow_rematch : AfterMatch::leave;
            tell_if_refused(context, watch_match(context, matches[row - offers.size()].match, after));
            return;
        } else if (const auto state = begin_match(context, request::Join{offers[row].code})) {
            play_match(context, *state);
            return;
        }
    }
}

void browse_tournaments(DialogContext& context) {
    Pager pager(context.console);
    pager.take_text("a code to enter it, organise to make one, ");
    while (!pager.is_done()) {
        const auto list = show(context, request::Tournaments{pager.page()}, tournaments_page);
        if (!list) {
            return;
        }
        const std::vector<TournamentEntry>& entries = list->tournaments;
        const auto row = pager.ask("go to it", entries.size(), entries.size());
        if (!row) {
            continue;
        }
        if (*row < entries.size()) {
            attend_tournament(context, entries[*row].code);
        } else if (std::string_view("organise").starts_with(pager.text()) || pager.text() == "organize") {
            make_tournament(context);
        } else if (!enter_tournament(context, pager.text())) {
            context.view().tell("There is no tournament with that code.");
            continue;
        }
        return;
    }
}

void browse_leaderboard(DialogContext& context) {
    const RequestedSettings board = ask_board(context);
    for (Pager pager(context.console); !pager.is_done();) {
        const auto leaderboard =
            show(context,
                 request::Leaderboard{
                     .variant = board.variant, .size = board.size, .win = board.win, .page = pager.page()},
                 leaderboard_page);
        if (!leaderboard) {
            return;
        }
        pager.ask("", 0, leaderboard->players.size());
    }
}

void browse_history(DialogContext& context) {
    const std::string name = ask_player(context);
    for (Pager pager(context.console); !pager.is_done();) {
        const auto history = show(context, request::History{name, pager.page()}, history_page);
        if (!history) {
            return;
        }
        if (offer_replays(context, pager, history->matches)) {
            return;
        }
    }
}

void browse_player(DialogContext& context) {
    if (const auto profile = show(context, request::Profile{ask_player(context)}, profile_page)) {
        Pager pager(context.console);
        offer_replays(context, pager, profile->recent);
    }
}

}  // namespace ttt::client
