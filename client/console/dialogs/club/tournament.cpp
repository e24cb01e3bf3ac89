#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "client/console/dialogs/club/club.hpp"
#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/matches/matches.hpp"
#include "client/shared/connection/paging.hpp"
#include "client/shared/tournaments/tournament_pages.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

constexpr std::chrono::seconds time_to_read_a_result{4};
constexpr std::array<std::string_view, 8> organisers_words{"start",  "hold",  "continue", "add",
                                                           "remove", "judge", "end",      "again"};

// An entrant can read the terms on the tournament's page and leave again, unless they may be paired at once,
// or lose on time before they have looked.
bool needs_consent(const Tournament& tournament, const std::string& player) {
    constexpr int shortest_safe_seconds = 30;
    const TournamentEntry& about = tournament.about;
    const auto is_short = [](int seconds, bool is_set) { return is_set && seconds < shortest_safe_seconds; };
    const bool is_hurried = is_short(about.settings.move_seconds, about.settings.move_seconds > 0) ||
                            is_short(about.settings.clock_ms / 1000, about.settings.clock_ms > 0);
    return about.options.rated && !tournament.own && about.organiser != player && takes_entries(tournament) &&
           (is_hurried || about.status == TournamentStatus::running);
}

class TournamentDialog {
public:
    TournamentDialog(DialogContext& context, std::string code)
        : context_(context), session_(context.session()), code_(std::move(code)) {}

    // Returns true if the organiser asks for the same again.
    bool run() {
        try {
            converse();
        } catch (const Navigation&) {
            session_.send_once(request::Follow{});
            throw;
        }
        session_.send_once(request::Follow{});
        return wants_again_;
    }

private:
    enum class Tab : std::uint8_t { current, all, series };

    void converse() {
        for (bool is_known = follow(); is_known && !wants_again_;) {
            fetch_tab();
            show();
            const auto line = context_.console.answer_or_event(prompt(), next_tick());
            if (line && !line->empty() && parse_command(*line) != Command::cancel) {
                obey(*line);
            } else if (line && std::exchange(tab_, Tab::current) == Tab::current) {
                break;
            } else if (line) {
                is_shown_ = false;
            }
            is_known = line ? follow() : take_events();
        }
    }

    // `follow` and `take_events` return false if the server refuses.
    bool follow() {
        context_.sitting.note_all_events();
        const auto tournament = session_.ask(request::Follow{code_, true});
        if (!tournament) {
            context_.view().tell(tournament.error().message);
            return false;
        }
        own_ = {tournament->about.code, tournament->own, tournament->own_pairing};
        take(*tournament);
        return true;
    }

    // A push has all that the page shows. A request from every console after each push would slow the server.
    bool take_events() {
        while (const auto event = session_.take_event()) {
            context_.sitting.note(*event);
            if (event->is<Welcome>()) {  // following ended with the old connection
                return follow();
            }
            if (const auto* own = event->as<OwnStanding>();
                own != nullptr && own->tournament == own_.tournament) {
                own_ = *own;  // the server pushes the tournament next
            } else if (const auto* pushed = event->as<Tournament>();
                       pushed != nullptr && pushed->about.code == own_.tournament) {
                take(*pushed);
            }
        }
        return true;
    }

    void take(Tournament tournament) {
        std::vector<PairingEntry> current = tournament.pairings.value_or(std::vector<PairingEntry>());
        is_shown_ = is_shown_ && tournament.about == tournament_.about &&
                    tournament.standings == tournament_.standings && current == pairings_ &&
                    (!is_organiser() || tournament.away == tournament_.away);
        tournament_ = std::move(tournament);
        tournament_.own = own_.own;
        tournament_.own_pairing = own_.own_pairing;
        pairings_ = std::move(current);
        fetched_at_ = SteadyClock::now();
        is_tab_stale_ = true;
    }

    bool is_organiser() const { return tournament_.about.organiser == context_.player_name(); }

    Instant fetch_tab_at() const {
        if (tab_ != Tab::current && is_tab_stale_) {
            return quiet_until_;
        }
        return tab_ == Tab::series ? quiet_until_ + series_refresh : never;
    }

    // A push lacks what the other tabs show, so they are fetched again after it.
    void fetch_tab() {
        if (SteadyClock::now() < fetch_tab_at()) {
            return;
        }
        tab_ == Tab::series ? fetch_series() : fetch_all();
        const auto rows = tab_ == Tab::series ? std::ssize(series_.standings)
                                              : std::ssize(all_standings_) + std::ssize(all_pairings_);
        quiet_until_ = SteadyClock::now() + ((2 + (rows / max_page_size)) * pause_for_each_request);
        is_tab_stale_ = false;
    }

    void fetch_series() {
        if (const auto series = ask_for_all_pages(session_, request::Series{code_}, &Series::standings)) {
            series_ = *series;
        }
    }

    void fetch_all() {
        const auto tournament =
            ask_for_all_pages(session_, request::Tournament{code_}, &Tournament::standings);
        const auto pairings = ask_for_all_pages(session_, request::Pairings{code_}, &Pairings::pairings);
        if (tournament && pairings) {
            all_standings_ = tournament->standings;
            all_pairings_ = pairings->pairings;
        }
    }

    Page page() const {
        if (tab_ == Tab::series) {
            return series_page(series_);
        }
        Tournament tournament = tournament_;
        if (tab_ == Tab::all) {
            tournament.standings = all_standings_;
        }
        return tournament_page(tournament, tab_ == Tab::all ? all_pairings_ : pairings_,
                               SteadyClock::now() - fetched_at_, context_.wording(), is_organiser());
    }

    void show() {
        std::exchange(is_shown_, true) ? context_.view().refresh(page(), "") : context_.view().show(page());
    }

    // Plain mode prints the tab once, and then goes back to the live page.
    void open_tab(Tab tab) {
        tab_ = tab_ == tab ? Tab::current : tab;
        quiet_until_ = Instant();
        is_tab_stale_ = true;
        is_shown_ = !context_.console.is_full_screen() && is_shown_;
        if (!context_.console.is_full_screen()) {
            fetch_tab();
            Page printed = page();
            tab_ = Tab::current;
            if (tournament_.about.status != TournamentStatus::ended) {
                printed.blocks.emplace_back("That is how it stood just now. Go back for the live page.");
            }
            show_until_enter(printed);
        }
    }

    Instant next_tick() const {
        const bool has_countdown =
            (tournament_.next_stage_ms || tournament_.ms_left) && !tournament_.about.held;
        return std::min(has_countdown ? context_.console.redraw_after(std::chrono::seconds(1)) : never,
                        fetch_tab_at());
    }

    // The commands that make sense now.
    std::vector<MenuEntry> commands() const {
        const TournamentEntry& about = tournament_.about;
        const bool is_on = about.status != TournamentStatus::ended;
        const bool is_open = about.status == TournamentStatus::open;
        const bool is_in = tournament_.own && !tournament_.own->withdrawn;

        const bool can_enter = takes_entries(tournament_);
        std::vector<MenuEntry> entries;
        const auto offer = [&](bool makes_sense, const char* word, const char* meaning) {
            if (makes_sense) {
                entries.push_back({"", word, meaning});
            }
        };
        if (is_organiser()) {
            const bool is_running = is_on && !is_open;
            const bool is_between_stages = is_running && about.options.format != Format::arena &&
                                           tournament_.unfinished == 0 && about.stage != about.options.stages;
            const bool is_deserted = about.held && !about.held_by_organiser;
            offer(is_open, "start", "pair the first stage");
            offer(is_deserted, "start", "go on without those who are away");
            offer(is_between_stages && !is_deserted, "start", "begin the next stage now");
            offer(is_running && !about.held_by_organiser, "hold",
                  "begin no new match, for a break or a dispute");
            offer(is_running && about.held_by_organiser, "continue", "end the hold");
            offer(can_enter, "add", "enter the computer");
            offer(is_on, "remove", "put a player out for good");
            offer(!is_open, "judge", "overrule a result");
            offer(is_on, "end", "end the tournament now");
            offer(!is_on, "again", "make the next of its series, with the same settings");
        }

        offer(!is_in && (can_enter || (is_on && tournament_.own)), "join", "enter, or come back");
        offer(is_in && is_on, "leave", "withdraw");
        offer(is_in && is_on, "computer", "play the computer until your match begins");
        offer(!is_open || about.entrant_count > std::ssize(tournament_.standings), "all",
              "show everyone, and every pairing");
        offer(about.in_series, "series", "show the table of all its evenings");

        return entries;
    }

    Prompt prompt() const {
        const bool is_on = tournament_.about.status != TournamentStatus::ended;
        std::string words = is_on && std::ranges::any_of(pairings_, is_in_play) ? "a number to watch, " : "";
        for (const MenuEntry& command : commands()) {
            words += command.word + ", ";
        }
        return {.question = "Type " + words + "help, or Enter for the menu",
                .escape = "",
                .keys = keys(),
                .typing = Action{.question = "The pairing to watch"},
                .can_navigate = true};
    }

    std::vector<Action> keys() const {
        const auto own_place = is_organiser() ? Action::Place::list_of_keys : Action::Place::bottom_line;
        const std::vector<Action> single_keys{
            {"h", "hold", "hold"},
            {"h", "continue", "continue"},
            {"j", "join", "join"},
            {"l", "leave", "leave", own_place},
            {"x", "computer", "play the computer", own_place},
            {"g", "all", tab_ == Tab::all ? "this stage" : "all games"},
            {"y", "series", tab_ == Tab::series ? "this evening" : "series"}};
        std::vector<Action> keys;
        if (!organisers_menu().entries.empty()) {
            keys.push_back({"o", "organise", "organise"});
        }
        const bool has_ended = tournament_.about.status == TournamentStatus::ended;
        if (const auto in_play = has_ended ? 0 : std::ranges::count_if(pairings_, is_in_play); in_play == 1) {
            keys.push_back(
                {"w", std::to_string(std::ranges::find_if(pairings_, is_in_play)->number), "watch"});
        } else if (in_play > 1) {
            keys.push_back({.key = "w", .meaning = "watch", .question = "The pairing to watch"});
        }
        std::ranges::copy_if(single_keys, std::back_inserter(keys),
                             [offered = commands()](const Action& key) {
                                 return std::ranges::count(offered, key.word, &MenuEntry::word) > 0;
                             });
        keys.insert(keys.end(), {{"i", "help", "information, and the projector", Action::Place::list_of_keys},
                                 back_key()});
        return keys;
    }

    MenuScreen organisers_menu() const {
        MenuScreen menu{tournament_.about.title};
        for (const MenuEntry& command : commands()) {
            if (std::ranges::count(organisers_words, command.word) > 0) {
                menu.entries.push_back(
                    {std::to_string(menu.entries.size() + 1), command.word, command.label});
            }
        }
        return menu;
    }

    void obey(const std::string& line) try {
        const auto [word, detail] = split_word(line);
        const std::vector<MenuEntry> offered = commands();
        const auto command = std::ranges::find(offered, plain_form(word), &MenuEntry::word);
        if (const auto number = parse_integer(plain_form(line))) {
            watch(*number);
        } else if (line == "organise" && !organisers_menu().entries.empty() &&
                   context_.console.is_full_screen()) {
            const std::string chosen = choose(context_.console, organisers_menu(), "");
            show();
            carry_out(chosen, "");
        } else if (parse_command(line) == Command::help) {
            explain(context_.console.is_full_screen() ? std::vector<MenuEntry>() : offered);
        } else if (!obey_anywhere(context_.console, line)) {
            command != offered.end()
                ? carry_out(command->word, detail)
                : context_.view().tell(context_.console.is_full_screen()
                                           ? "A pairing is watched by its number."
                                           : "That isn't one of the words. Type help to see what they do.");
        }
    } catch (const Cancelled&) {
        is_shown_ = false;
    }

    void carry_out(const std::string& word, const std::string& detail) {
        if (word == "join") {
            change_tournament(context_, request::TournamentJoin{code_});
        } else if (word == "leave") {
            if (tournament_.about.status == TournamentStatus::open ||
                confirm(context_.console, "Withdraw from the tournament?")) {
                change_tournament(context_, request::TournamentLeave{code_});
            }
        } else if (word == "computer") {
            context_.sitting.has_paused_match() ? resume_paused(context_) : play_computer(context_);
            linger_on_result(context_);
            is_shown_ = false;
        } else if (word == "all" || word == "series") {
            open_tab(word == "all" ? Tab::all : Tab::series);
        } else if (word == "again") {
            wants_again_ = true;
        } else {
            if (word == "judge" && detail.empty()) {
                show_ended_pairings();
            }
            organise(context_, tournament_.about, word, detail);
        }
    }

    void show_ended_pairings() {
        fetch_all();
        const bool has_ended = tournament_.about.status == TournamentStatus::ended;
        std::vector<PairingEntry> ended;
        std::ranges::copy_if(all_pairings_, std::back_inserter(ended),
                             [&](const PairingEntry& one) { return one.points || has_ended; });
        if (context_.console.is_full_screen()) {  // the latest should be in sight
            std::ranges::reverse(ended);
        }
        Page page{.blocks = {pairings_table(ended, has_ended)}, .title = "Judge"};
        if (ended.empty()) {
            page.blocks = {"No pairing has ended yet."};
        }
        context_.view().show(page);
        is_shown_ = false;
    }

    void watch(int number) {
        const auto pairing = find_pairing(session_, code_, number);
        if (!pairing || !is_in_play(*pairing)) {
            context_.view().tell("No match with that number is being played.");
        } else if (const auto error = watch_match(context_, pairing->match.value_or(""), AfterMatch::leave)) {
            context_.view().tell(error->message);
        } else {
            linger_on_result(context_);
            is_shown_ = false;
        }
    }

    void explain(const std::vector<MenuEntry>& offered) {
        Page page{{"Your matches begin by themselves, wherever you are in the client."}};
        for (const MenuEntry& command : offered) {
            page.blocks.emplace_back(fmt::format("  {:<10}{}", command.word, command.label));
        }
        const auto& visit = context_.console.visit();
        const std::string command = visit ? ssh_command(visit->gateway, "-t") + " tournament"
                                          : "ttt-client tournament " + session_.addresses().text();
        page.blocks.emplace_back(
            fmt::format("For a projector: {} --code {} --follow", command, tournament_.about.code));
        show_until_enter(page);
    }

    void show_until_enter(const Page& page) {
        context_.view().show(page);
        let_read(context_.console, "back");
    }

    DialogContext& context_;
    ClientSession& session_;
    std::string code_;
    Tournament tournament_;
    OwnStanding own_;
    std::vector<PairingEntry> pairings_;
    Instant fetched_at_;
    bool is_shown_ = false;
    bool wants_again_ = false;

    Tab tab_ = Tab::current;
    bool is_tab_stale_ = true;
    Instant quiet_until_;
    std::vector<TournamentStanding> all_standings_;
    std::vector<PairingEntry> all_pairings_;
    Series series_;
};

}  // namespace

void attend_tournament(DialogContext& context, const std::string& code) {
    if (TournamentDialog(context, code).run()) {
        make_the_same_again(context, code);
    }
}

// A script's lines are meant for the menu, so only a person is taken back unasked.
void go_to_tournament(DialogContext& context, const std::optional<std::string>& code) {
    const std::optional<std::string> own = context.session().welcome().tournament;
    const bool is_own =
        own && (code ? plain_form(*code) == plain_form(*own) : context.input().is_interactive());
    if ((is_own || code) && context.sitting.is_fresh_from_match()) {
        linger_on_result(context);
    }
    if (is_own) {
        attend_tournament(context, *own);
    } else if (code) {
        use_code(context, *code);
    }
}

bool enter_tournament(DialogContext& context, const std::string& code) {
    const auto found = context.session().ask(request::Tournament{code, {.limit = 1}});
    if (!found) {
        const bool is_unknown = found.error().code == ErrorCode::not_found;
        if (!is_unknown) {
            context.view().tell(found.error().message);
        }
        return !is_unknown;
    }
    if (needs_consent(*found, context.player_name()) &&
        !agree_to_terms(context, terms_page(*found, context.wording()))) {
        return true;
    }
    change_tournament(context, request::TournamentJoin{code});
    attend_tournament(context, code);
    return true;
}

void linger_on_result(DialogContext& context) {
    if (context.view().has_unread_screen()) {
        let_read(context.console, "the standings", SteadyClock::now() + time_to_read_a_result);
    }
    context.sitting.leave_result();
}

}  // namespace ttt::client
