#include "client/dialogs/menu.hpp"

#include <fmt/core.h>

#include "client/connection/endings.hpp"
#include "client/dialogs/ask_settings.hpp"
#include "client/dialogs/browse.hpp"
#include "client/dialogs/input.hpp"
#include "client/dialogs/match.hpp"
#include "client/dialogs/matchmaking.hpp"
#include "client/dialogs/questions.hpp"
#include "client/dialogs/sign_in.hpp"
#include "client/dialogs/stats.hpp"
#include "common/token.hpp"

namespace ttt {
namespace {

void play_if_any(DialogContext& context, const std::optional<State>& state) {
    if (state) {
        play_match(context, *state);
    }
}

void play(DialogContext& context, const Request& request) {
    play_if_any(context, begin_match(context, request));
}

void play_online(DialogContext& context) {
    play(context, request::Play{Opponent::anyone, ask_settings(context)});
}

void play_friend(DialogContext& context) {
    const std::string code = ask_or_cancel(context.console, "Your friend's code, or Enter to make one");
    if (code.empty()) {
        play(context, request::Play{Opponent::invited_friend, ask_settings(context)});
    } else {
        play(context, request::Join{code});
    }
}

void play_computer(DialogContext& context) {
    const Level level = ask_level(context);
    RequestedSettings requested = ask_settings(context);
    requested.level = level;
    play(context, request::Play{Opponent::computer, requested});
}

void play_guest(DialogContext& context) {
    while (true) {
        const std::string line = ask_or_cancel(context.console, "Second player's name [Guest]");
        const auto name = parse_name(line.empty() ? "Guest" : line);
        if (name) {
            play(context, request::Play{Opponent::guest, ask_settings(context), name->text});
            return;
        }
        context.view().tell(name.error().message);
    }
}

void catch_up(DialogContext& context) {
    report_missed_result(context);
    play_if_any(context, take_up_unfinished(context, true));
}

void change_player(DialogContext& context) {
    switch_player(context);
    context.last_opponent.reset();
    context.last_match.reset();
    catch_up(context);
}

void show_recovery_code(DialogContext& context) {
    context.view().show(Page{{
        fmt::format("The recovery code of {} on this server: {}", context.player_name(),
                    recovery_code_of(context.identity.token)),
        "Enter it on another computer to play there under this name. Keep it secret.",
    }});
}

struct Action {
    MenuEntry entry;
    void (*run)(DialogContext&);
};

MenuScreen menu_of(std::string title, const std::vector<Action>& actions) {
    MenuScreen menu{std::move(title)};
    for (const Action& action : actions) {
        menu.entries.push_back(action.entry);
    }
    return menu;
}

void run_action(DialogContext& context, const std::vector<Action>& actions, const std::string& word) {
    for (const Action& action : actions) {
        try {
            if (action.entry.word == word) {
                action.run(context);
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

void show_more(DialogContext& context) {
    std::vector<Action> actions = further_actions();
    actions.push_back({{"0", "back", "Back to the menu"}, [](DialogContext&) {}});
    run_action(context, actions, choose(context.console, menu_of("More", actions), "back"));
}

std::string rematch_label(const DialogContext& context) {
    if (context.rematch_offer) {
        return *context.rematch_offer + " offers a rematch: accept it";
    }
    return context.last_opponent ? "Play " + *context.last_opponent + " again" : "";
}

std::vector<Action> main_actions(const DialogContext& context) {
    std::vector<Action> actions{
        {{"1", "online", "Play someone online"}, play_online},
        {{"2", "friend", "Play a friend, by code"}, play_friend},
        {{"3", "computer", "Play the computer"}, play_computer},
        {{"4", "two", "Two players at this keyboard"}, play_guest},
        {{"5", "stats", "Show the stats"}, show_stats},
        {{"6", "lobby", "Join or watch others"}, browse_lobby},
        {{"7", "more", "Leaderboard, player pages, history, recovery code"}, show_more},
        {{"8", "switch", "Switch player"}, change_player},
        {{"r", "rematch", rematch_label(context)},
         [](DialogContext& again) { play(again, again.rematch()); }},
        {{"q", "quit", "Quit"}, [](DialogContext&) { throw Quit(); }},
        {{"", "play", ""},
         [](DialogContext& quick) { play(quick, request::Play{Opponent::computer, quick.board}); }},
    };
    for (const Action& further : further_actions()) {  // their words work here too
        actions.push_back({{"", further.entry.word, ""}, further.run});
    }
    return actions;
}

// True if the menu has been interrupted.
bool follow_at_menu(DialogContext& context, const Message& event) {
    context.note(event);
    if (const auto* welcome = std::get_if<Welcome>(&event);
        welcome != nullptr && (welcome->match || welcome->code)) {
        catch_up(context);
        return true;
    }
    return false;
}

std::string choose_at_menu(DialogContext& context, const std::vector<Action>& actions) {
    const auto on_event = [&](const Message& event) { return follow_at_menu(context, event); };
    const MenuScreen menu =
        menu_of(context.view().is_full_screen()
                    ? fmt::format("Hello, {}. What would you like to do?", context.player_name())
                    : fmt::format("Tic-tac-toe: playing as {} on {}", context.player_name(),
                                  context.session().address().text()),
                actions);
    if (context.view().would_menu_hide_news()) {
        const std::string question = context.is_fresh_from_match
                                         ? "Press Enter for the menu, or r for a rematch"
                                         : "Press Enter for the menu";
        if (std::string word = ask_choice(context.console, menu.entries, "menu",
                                          {.question = question, .escape = ""}, on_event);
            word != "menu") {
            return word;
        }
    }
    context.view().show(menu);
    return ask_choice(context.console, menu.entries, "play",
                      {"Choose, or press Enter for a quick game against the computer", Prompt::Kind::choice},
                      on_event);
}

}  // namespace

void run_menu(DialogContext& context, const std::optional<std::string>& name) {
    sign_in(context, name, true);
    catch_up(context);
    while (true) {
        const std::vector<Action> actions = main_actions(context);
        const std::string word = choose_at_menu(context, actions);
        context.is_fresh_from_match = false;
        run_action(context, actions, word);
    }
}

void run_one_match(DialogContext& context, const std::optional<std::string>& name,
                   const request::Play& play) {
    const bool is_interactive = context.view().is_interactive();
    sign_in(context, name, is_interactive || !name);
    if (report_missed_result(context) && is_interactive) {  // before the new game clears the screen
        ask_text(context.console, "Press Enter to go on");
    }
    const auto unfinished = take_up_unfinished(context, is_interactive);
    play_if_any(context, unfinished ? unfinished : begin_match(context, play));
}

}  // namespace ttt
