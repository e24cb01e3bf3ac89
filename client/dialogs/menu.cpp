#include "client/dialogs/menu.hpp"

#include <fmt/core.h>

#include "client/connection/endings.hpp"
#include "client/dialogs/browse.hpp"
#include "client/dialogs/dialog.hpp"
#include "client/dialogs/input.hpp"
#include "client/dialogs/match.hpp"
#include "client/dialogs/matchmaking.hpp"
#include "client/dialogs/sign_in.hpp"
#include "client/dialogs/stats.hpp"
#include "client/dialogs/wishes.hpp"

namespace ttt {
namespace {

void play_if_any(Visit& visit, const std::optional<State>& state) {
    if (state) {
        play_match(visit, *state);
    }
}

void play(Visit& visit, const Request& request) {
    play_if_any(visit, begin_match(visit, request));
}

void play_online(Visit& visit) {
    play(visit, request::Play{Opponent::anyone, ask_wishes(visit)});
}

void play_friend(Visit& visit) {
    const std::string code = ask_or_cancel(visit.session, "Your friend's code, or Enter to make one");
    if (code.empty()) {
        play(visit, request::Play{Opponent::invited_friend, ask_wishes(visit)});
    } else {
        play(visit, request::Join{code});
    }
}

void play_computer(Visit& visit) {
    const Level level = ask_level(visit);
    Wishes wishes = ask_wishes(visit);
    wishes.level = level;
    play(visit, request::Play{Opponent::computer, wishes});
}

void play_guest(Visit& visit) {
    while (true) {
        const std::string line = ask_or_cancel(visit.session, "Second player's name [Guest]");
        const auto name = parse_name(line.empty() ? "Guest" : line);
        if (name) {
            play(visit, request::Play{Opponent::guest, ask_wishes(visit), name->text});
            return;
        }
        visit.view().tell(name.error().message);
    }
}

void catch_up(Visit& visit) {
    report_missed_result(visit);
    play_if_any(visit, take_up_unfinished(visit, true));
}

void change_player(Visit& visit) {
    switch_player(visit);
    visit.last_opponent.reset();
    catch_up(visit);
}

void show_recovery_code(Visit& visit) {
    visit.view().show(Page{{
        fmt::format("The recovery code of {} on this server: {}", visit.player_name(),
                    recovery_code_of(visit.identity.token)),
        "Enter it on another computer to play there under this name. Keep it secret.",
    }});
}

struct Action {
    MenuEntry entry;
    void (*run)(Visit&);
};

MenuScreen menu_of(std::string title, const std::vector<Action>& actions) {
    MenuScreen menu{std::move(title)};
    for (const Action& action : actions) {
        menu.entries.push_back(action.entry);
    }
    return menu;
}

void run_action(Visit& visit, const std::vector<Action>& actions, const std::string& word) {
    for (const Action& action : actions) {
        try {
            if (action.entry.word == word) {
                action.run(visit);
            }
        } catch (const Cancelled&) {
            return;
        }
    }
}

std::vector<Action> further_actions() {
    return {
        {{"1", "leaderboard", "The best ratings, and your rank"}, browse_leaderboard},
        {{"2", "player", "A player's page"}, browse_player},
        {{"3", "history", "Past matches, to replay and review"}, browse_history},
        {{"4", "recovery", "The code that takes your name to another computer"}, show_recovery_code},
    };
}

void show_more(Visit& visit) {
    std::vector<Action> actions = further_actions();
    actions.push_back({{"0", "back", "Back to the menu"}, [](Visit&) {}});
    run_action(visit, actions, choose(visit.session, menu_of("More", actions), "back"));
}

std::string rematch_label(const Visit& visit) {
    if (visit.rematch_offer) {
        return *visit.rematch_offer + " offers a rematch: accept it";
    }
    return visit.last_opponent ? "Play " + *visit.last_opponent + " again" : "";
}

std::vector<Action> main_actions(const Visit& visit) {
    std::vector<Action> actions{
        {{"1", "online", "Play someone online"}, play_online},
        {{"2", "friend", "Play a friend, by code"}, play_friend},
        {{"3", "computer", "Play the computer"}, play_computer},
        {{"4", "two", "Two players at this keyboard"}, play_guest},
        {{"5", "stats", "Show the stats"}, show_stats},
        {{"6", "lobby", "Join or watch others"}, browse_lobby},
        {{"7", "more", "Leaderboard, player pages, history, recovery code"}, show_more},
        {{"8", "switch", "Switch player"}, change_player},
        {{"r", "rematch", rematch_label(visit)}, [](Visit& again) { play(again, request::Rematch{}); }},
        {{"q", "quit", "Quit"}, [](Visit&) { throw Quit(); }},
        {{"", "play", ""}, [](Visit& quick) { play(quick, request::Play{Opponent::computer, quick.board}); }},
    };
    for (const Action& further : further_actions()) {  // their words work here too
        actions.push_back({{"", further.entry.word, ""}, further.run});
    }
    return actions;
}

// True if the menu has been interrupted.
bool follow_at_menu(Visit& visit, const Message& event) {
    visit.note(event);
    if (const auto* welcome = std::get_if<Welcome>(&event);
        welcome != nullptr && (welcome->match || welcome->code)) {
        catch_up(visit);
        return true;
    }
    return false;
}

std::string choose_at_menu(Visit& visit, const std::vector<Action>& actions) {
    const auto on_event = [&](const Message& event) { return follow_at_menu(visit, event); };
    const MenuScreen menu =
        menu_of(visit.view().is_full_screen()
                    ? fmt::format("Hello, {}. What would you like to do?", visit.player_name())
                    : fmt::format("Tic-tac-toe: playing as {} on {}", visit.player_name(),
                                  visit.session.address().text()),
                actions);
    if (visit.view().would_menu_hide_news()) {
        const std::string question = visit.is_fresh_from_match
                                         ? "Press Enter for the menu, or r for a rematch"
                                         : "Press Enter for the menu";
        if (std::string word = ask_choice(visit.session, menu.entries, "menu",
                                          {.question = question, .escape = ""}, on_event);
            word != "menu") {
            return word;
        }
    }
    visit.view().show(menu);
    return ask_choice(visit.session, menu.entries, "play",
                      {"Choose, or press Enter for a quick game against the computer", Prompt::Kind::choice},
                      on_event);
}

}  // namespace

void run_menu(Visit& visit, const std::optional<std::string>& name) {
    sign_in(visit, name, true);
    catch_up(visit);
    while (true) {
        const std::vector<Action> actions = main_actions(visit);
        const std::string word = choose_at_menu(visit, actions);
        visit.is_fresh_from_match = false;
        run_action(visit, actions, word);
    }
}

void run_one_match(Visit& visit, const std::optional<std::string>& name, const request::Play& play) {
    const bool is_interactive = visit.view().is_interactive();
    sign_in(visit, name, is_interactive || !name);
    if (report_missed_result(visit) && is_interactive) {  // before the new game clears the screen
        ask_text(visit.session, "Press Enter to go on");
    }
    const auto unfinished = take_up_unfinished(visit, is_interactive);
    play_if_any(visit, unfinished ? unfinished : begin_match(visit, play));
}

}  // namespace ttt
