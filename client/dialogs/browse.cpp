#include "client/dialogs/browse.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "client/dialogs/dialog.hpp"
#include "client/dialogs/match.hpp"
#include "client/dialogs/matchmaking.hpp"
#include "client/dialogs/replay.hpp"
#include "client/dialogs/watch.hpp"
#include "client/dialogs/wishes.hpp"
#include "client/pages/pages.hpp"
#include "common/text.hpp"

namespace ttt {
namespace {

constexpr int rows_per_page = 8;
constexpr std::chrono::seconds refresh_every{2};

// Asks for a row or another page.
class Pager {
public:
    // A list that `changes` is fetched again and again, if the view can redraw it in place.
    explicit Pager(Session& session, bool changes = false)
        : session_(session), refreshes_(changes && session.view().is_full_screen()) {}

    const request::Page& page() const { return page_; }
    bool is_done() const { return is_done_; }

    // The index of the chosen row. Nothing if the page should be fetched again, or the player is done.
    std::optional<std::size_t> ask(const std::string& purpose, std::size_t rows, std::size_t longest_list) {
        const bool has_next = longest_list >= rows_per_page;
        const bool has_previous = page_.offset > 0;
        const std::string choices =
            fmt::format("{}{}{}", rows > 0 ? fmt::format("A number to {}, ", purpose) : "",
                        has_next ? "n for the next page, " : "", has_previous ? "p for the previous, " : "");
        const Prompt prompt{
            .question = choices.empty() ? "Press Enter for the menu" : choices + "or Enter for the menu",
            .escape = ""};
        while (!choices.empty() || refreshes_) {
            const auto answer = answer_unless_stale(prompt);
            if (!answer) {
                return std::nullopt;
            }
            const std::string line = ascii_lower(*answer);
            if (const auto number = parse_integer(line);
                number && *number >= 1 && std::cmp_less_equal(*number, rows)) {
                return *number - 1;
            }
            if ((line.starts_with('n') && has_next) || (line.starts_with('p') && has_previous)) {
                page_.offset += line.starts_with('n') ? rows_per_page : -rows_per_page;
                return std::nullopt;
            }
            if (line.empty()) {
                break;
            }
            session_.view().tell("That wasn't on the page.");
        }
        is_done_ = true;
        return std::nullopt;
    }

private:
    // While a number is half typed, the rows must keep theirs.
    std::optional<std::string> answer_unless_stale(const Prompt& prompt) {
        while (true) {
            auto answer =
                ask_text_until(session_, prompt, refreshes_ ? SteadyClock::now() + refresh_every : never);
            if (answer || !session_.view().is_typing()) {
                return answer;
            }
        }
    }

    Session& session_;
    bool refreshes_;
    request::Page page_{rows_per_page};
    bool is_done_ = false;
};

void tell_if_refused(Visit& visit, const std::optional<Error>& refusal) {
    if (refusal) {
        visit.view().tell(refusal->message);
    }
}

// Shows the reply as a page, or else the refusal.
template <class Reply>
std::optional<Reply> show(Visit& visit, const Request& request, Page (*page_of)(const Reply&)) {
    const auto reply = visit.session.ask<Reply>(request);
    if (!reply) {
        visit.view().tell(reply.error().message);
        return std::nullopt;
    }
    visit.view().show(page_of(*reply));
    return *reply;
}

std::string ask_player(Visit& visit) {
    const std::string line =
        ask_or_cancel(visit.session, fmt::format("Which player [{}]", visit.player_name()));
    return line.empty() ? visit.player_name() : line;
}

void offer_replays(Visit& visit, Pager& pager, const std::vector<MatchEntry>& matches) {
    if (const auto row = pager.ask("replay it", matches.size(), matches.size())) {
        tell_if_refused(visit, step_through(visit.session, matches[*row].match, visit.origin));
    }
}

}  // namespace

void browse_lobby(Visit& visit) {
    for (Pager pager(visit.session, true); !pager.is_done();) {
        const auto lobby = show(visit, request::Lobby{pager.page()}, lobby_page);
        if (!lobby) {
            return;
        }
        const auto& [offers, matches] = *lobby;
        const auto row = pager.ask("join or watch", offers.size() + matches.size(),
                                   std::max(offers.size(), matches.size()));
        if (row && *row >= offers.size()) {
            tell_if_refused(visit, watch_match(visit, matches[*row - offers.size()].match));
            return;
        }
        if (const auto state = row ? begin_match(visit, request::Join{offers[*row].code}) : std::nullopt) {
            play_match(visit, *state);
            return;
        }
    }
}

void browse_leaderboard(Visit& visit) {
    const Wishes board = ask_board(visit);
    for (Pager pager(visit.session); !pager.is_done();) {
        const auto leaderboard =
            show(visit, request::Leaderboard{.size = board.size, .win = board.win, .page = pager.page()},
                 leaderboard_page);
        if (!leaderboard) {
            return;
        }
        pager.ask("", 0, leaderboard->players.size());
    }
}

void browse_history(Visit& visit) {
    const std::string name = ask_player(visit);
    for (Pager pager(visit.session); !pager.is_done();) {
        const auto history = show(visit, request::History{name, pager.page()}, history_page);
        if (!history) {
            return;
        }
        offer_replays(visit, pager, history->matches);
    }
}

void browse_player(Visit& visit) {
    if (const auto profile = show(visit, request::Profile{ask_player(visit)}, profile_page)) {
        Pager pager(visit.session);
        offer_replays(visit, pager, profile->recent);
    }
}

}  // namespace ttt
