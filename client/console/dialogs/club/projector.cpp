#include <algorithm>

#include "client/console/dialogs/club/club.hpp"
#include "client/console/dialogs/console/questions.hpp"
#include "client/shared/connection/paging.hpp"
#include "client/shared/pages/sentences.hpp"
#include "client/shared/tournaments/tournament_pages.hpp"
#include "common/system/sockets.hpp"

namespace ttt::client {
namespace {

constexpr std::chrono::seconds time_to_show_an_end{5};

// Follows a tournament, with all its standings. Requests for what the pushes lack are rate-limited.
class Follower {
public:
    Follower(ClientSession& session, std::string code) : session_(session), code_(std::move(code)) {
        follow();
    }

    void hear(const Message& event) {
        if (const auto* pushed = event.as<Tournament>()) {
            news_ = *pushed;
        } else if (event.is<Welcome>()) {  // following ended with the old connection
            follow();
        }
    }

    Instant next_news_at() const {
        if (!news_) {
            return never;
        }
        return news_->about.status == TournamentStatus::ended ? Instant() : quiet_until_;
    }

    // With `wants_grid`, a tournament that has a grid comes with all its pairings.
    std::optional<Tournament> take_news(bool wants_grid) {
        if (SteadyClock::now() < next_news_at()) {
            return std::nullopt;
        }
        Tournament tournament = std::exchange(news_, std::nullopt).value_or(Tournament());
        std::int64_t requests = 0;
        if (std::ssize(tournament.standings) < tournament.about.entrant_count) {
            tournament.standings =
                granted(ask_for_all_pages(session_, request::Tournament{code_}, &Tournament::standings))
                    .standings;
            requests += 1 + (std::ssize(tournament.standings) / max_page_size);
        }
        if (wants_grid && has_grid(tournament.about)) {
            tournament.pairings =
                granted(ask_for_all_pages(session_, request::Pairings{code_}, &Pairings::pairings)).pairings;
            requests += 1 + (std::ssize(*tournament.pairings) / max_page_size);
        }
        quiet_until_ = SteadyClock::now() + (requests * pause_for_each_request);
        return tournament;
    }

private:
    void follow() { news_ = granted(session_.ask(request::Follow{code_, true})); }

    ClientSession& session_;
    std::string code_;
    std::optional<Tournament> news_;
    Instant quiet_until_;
};

class Projector {
public:
    Projector(Console& console, const std::string& code)
        : console_(console), session_(console.session()), code_(code), follower_(session_, code) {}

    void run() {
        const Prompt prompt{.kind = Prompt::Kind::aside,
                            .escape = "stop",
                            .is_in_match = true,
                            .keys = {{"Esc", "stop", "stop"}}};
        for (;; take_events()) {
            if (const auto tournament = follower_.take_news(true)) {
                refresh(*tournament);
            }
            if (console_.is_full_screen()) {
                change_boards();
                refresh_series();
                console_.view().show(screen_);
            } else if (screen_.has_ended) {
                return;
            }
            const auto line = console_.read_unprompted_line(
                prompt, std::min(follower_.next_news_at(), console_.redraw_after(std::chrono::seconds(1))));
            if (const auto command = parse_command(line.value_or(""));
                command == Command::cancel || command == Command::quit) {
                return;
            }
        }
    }

private:
    void refresh(const Tournament& tournament) {
        pairings_ = tournament.pairings.value_or(std::vector<PairingEntry>());
        std::vector<TournamentScreen::Board> boards = std::move(screen_.boards);
        screen_ = tournament_screen(tournament, pairings_, SteadyClock::now(), console_.is_full_screen());
        screen_.boards = std::move(boards);
        if (tournament.about.status == TournamentStatus::open) {
            screen_.invitation = invitation_to(tournament);
        }
        series_at_ = screen_.has_ended && tournament.about.in_series ? Instant() : never;
        refresh_series();
        console_.view().show(screen_);
    }

    void refresh_series() {
        if (SteadyClock::now() < series_at_) {
            return;
        }
        if (const auto series = ask_for_all_pages(session_, request::Series{code_}, &Series::standings)) {
            screen_.series = {series_table(*series),
                              {"The series, after " + counted(std::ssize(series->evenings), "evening")}};
        }
        series_at_ = SteadyClock::now() + series_refresh;
    }

    // SSH comes first, since it needs nothing installed. A visitor doesn't know the server's own address.
    TournamentScreen::Invitation invitation_to(const Tournament& tournament) const {
        TournamentScreen::Invitation invitation{.code = tournament.about.code};
        if (const auto& visit = console_.visit()) {
            invitation.commands = {ssh_command(as_others_reach(visit->gateway), "-t")};
        } else {
            const std::vector<Address>& all = session_.addresses().all();
            const Address server = as_others_reach(all.front());
            if (const auto port = tournament.ssh_port) {
                invitation.commands = {ssh_command(
                    as_others_reach({all.front().host, static_cast<std::uint16_t>(*port)}), "-t")};
            }
            const bool is_usual =
                server.port == default_port && !server.tls && server.host.find(':') == std::string::npos;
            const std::string address = is_usual ? server.host : server.text();
            invitation.commands.push_back("ttt-client " +
                                          (all.size() > 1 ? session_.addresses().text() : address));
        }
        std::vector<TournamentStanding> entrants = tournament.standings;
        std::ranges::sort(entrants, std::greater(), &TournamentStanding::entrant);
        std::ranges::transform(entrants, std::back_inserter(invitation.entrants), &TournamentStanding::name);
        return invitation;
    }

    void take_events() {
        while (const auto event = session_.take_event()) {
            if (const auto* state = event->as<State>()) {
                if (const auto board = board_of(state->match); board != screen_.boards.end()) {
                    *board = {*state, SteadyClock::now()};
                }
            } else if (event->is<Welcome>()) {  // watching ended with the old connection
                screen_.boards.clear();
            }
            follower_.hear(*event);
        }
    }

    // The top pairings come first. An ended match stays for a while, and until there is another to look at.
    void change_boards() {
        auto& boards = screen_.boards;
        const auto is_live = [](const TournamentScreen::Board& board) { return !board.state.match_result; };
        for (const PairingEntry& pairing : pairings_) {
            if (is_in_play(pairing) && board_of(pairing.match.value_or("")) == boards.end() &&
                std::cmp_less(std::ranges::count_if(boards, is_live), max_watched_matches)) {
                if (const auto state =
                        session_.ask_once(request::Watch{.match = pairing.match, .also = true})) {
                    boards.push_back({*state, SteadyClock::now()});
                }
            }
        }
        const bool has_others = std::ranges::any_of(boards, is_live) || boards.size() > max_watched_matches;
        std::erase_if(boards, [&](const TournamentScreen::Board& board) {
            return !is_live(board) && (has_others || screen_.has_ended) &&
                   SteadyClock::now() >= board.received_at + time_to_show_an_end;
        });
    }

    std::vector<TournamentScreen::Board>::iterator board_of(const std::string& match) {
        return std::ranges::find(screen_.boards, match,
                                 [](const TournamentScreen::Board& board) { return board.state.match; });
    }

    Console& console_;
    ClientSession& session_;
    std::string code_;
    Follower follower_;
    Instant series_at_ = never;
    std::vector<PairingEntry> pairings_;
    TournamentScreen screen_;
};

}  // namespace

void project_tournament(Console& console, const std::string& code) {
    Projector(console, code).run();
}

void relay_tournament(Console& console, const std::string& code,
                      const std::function<void(const Message&)>& take) {
    ClientSession& session = console.session();
    for (Follower follower(session, code);;) {
        while (const auto event = session.take_event()) {
            follower.hear(*event);
        }
        if (const auto tournament = follower.take_news(false)) {
            take(*tournament);
            if (tournament->about.status == TournamentStatus::ended) {
                return;
            }
        } else {
            session.listen(follower.next_news_at());
        }
    }
}

}  // namespace ttt::client
