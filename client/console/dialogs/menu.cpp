#include <algorithm>

#include <fmt/core.h>

#include "client/console/dialogs/club/club.hpp"
#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/dialogs.hpp"
#include "client/console/dialogs/matches/matches.hpp"
#include "client/shared/connection/endings.hpp"
#include "client/shared/pages/sentences.hpp"
#include "common/text.hpp"
#include "common/token.hpp"

namespace ttt::client {
namespace {

void accept(DialogContext& context) {
    if (const Challenge* challenge = context.console.notifications().challenge()) {
        throw ChallengeAccepted(*challenge);
    }
    context.sitting.rematch_offer() ? play(context, context.sitting.rematch())
                                    : context.view().tell("Nobody is challenging you.");
}

void challenge_by_name(DialogContext& context) {
    if (const std::string name = ask_text(context.console, "Whom to challenge"); !name.empty()) {
        challenge(context, name);
    }
}

void decline(DialogContext& context) {
    if (context.console.notifications().challenge() != nullptr) {
        decline_challenge(context.console);
    } else if (!context.sitting.rematch_offer()) {
        context.view().tell("There is no rematch that can be declined.");
    } else {
        context.session().send_once(
            request::Rematch{.decline = true});  // losing the connection ends the offer too
        context.sitting.forget_rematch_offer();
        context.view().tell("You have declined the rematch.");
    }
}

void catch_up(DialogContext& context) {
    offer_password(context);
    report_missed_result(context);
    play_if_any(context, take_up_unfinished(context, true));
}

void change_player(DialogContext& context) {
    switch_player(context);
    context.sitting.forget_matches();
    catch_up(context);
}

void show_recovery_code(DialogContext& context) {
    if (context.account.identity.token.empty()) {
        context.view().tell("You need no code: your name and password work on any computer.");
        return;
    }
    context.view().show(Page{{
        fmt::format("The recovery code of {} on this server: {}", context.player_name(),
                    recovery_code_of(context.account.identity.token)),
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
    const auto action = std::ranges::find(actions, word, [](const Action& one) { return one.entry.word; });
    if (action != actions.end()) {
        action->run(context);
    }
}

std::vector<Action> further_actions() {
    return {
        {{"1", "leaderboard", "The best ratings, and your rank"}, browse_leaderboard},
        {{"2", "player", "A player's page"}, browse_player},
        {{"3", "history", "Past matches, to replay and review"}, browse_history},
        {{"4", "recovery", "The code that takes your name to another computer"}, show_recovery_code},
        {{"5", "password", "Set or change your password"}, change_password},
    };
}

void show_more(DialogContext& context) {
    std::vector<Action> actions = further_actions();
    actions.push_back({{"0", "back", "Back to the menu"}, [](DialogContext&) {}});
    run_action(context, actions, choose(context.console, menu_of("More", actions), "back"));
}

void play_next_step(DialogContext& context) {
    const auto next = context.sitting.next_step();
    next ? play(context, *next)
         : context.view().tell("There is no next strength to suggest now. Choose computer to pick one.");
}

std::string rematch_label(const Sitting& sitting) {
    if (const auto& from = sitting.rematch_offer()) {
        return *from + " offers a rematch: accept it";
    }
    const auto& last = sitting.last_match();
    return last ? "Play " + last->opponent + " again" : "";
}

std::string decline_label(const DialogContext& context) {
    if (context.console.notifications().challenge() != nullptr) {
        return "Turn the challenge down";
    }
    return context.sitting.rematch_offer() ? "Turn the rematch down" : "";
}

std::vector<Action> main_actions(const DialogContext& context) {
    const Challenge* challenge = context.console.notifications().challenge();
    const auto next = context.sitting.next_step();
    std::vector<Action> actions{
        {{"0", "resume", context.sitting.has_paused_match() ? "Go on with a match set aside" : ""},
         resume_paused},
        {{"1", "online", "Play someone online"}, play_online},
        {{"2", "friend", "Play a friend, by code"}, play_friend},
        {{"3", "computer", "Play the computer"}, play_computer},
        {{"4", "two", "Two players at this keyboard"}, play_guest},
        {{"5", "stats", "Show the stats"}, show_stats},
        {{"6", "lobby", "Join, watch or challenge others"}, browse_lobby},
        {{"7", "more", "Ratings, history, password"}, show_more},
        {{"8", "switch", "Switch player"}, change_player},
        {{"9", "tournament", "Enter one, or organise one"}, browse_tournaments},
        {{"a", "accept",
          challenge != nullptr ? challenge->name + " challenges you: " + terms_text(*challenge) : ""},
         accept},
        {{"r", "rematch", rematch_label(context.sitting)},
         [](DialogContext& again) { play(again, again.sitting.rematch()); }},
        {{"n", "next", next ? "Play the computer at " + next->settings.skill().text() : ""}, play_next_step},
        {{"v", "review", context.sitting.last_match() ? "See where your last match turned" : ""},
         review_last_match},
        {{"d", "decline", decline_label(context)}, decline},
        {{"q", "quit", "Quit"}, [](DialogContext&) { throw Quit(); }},
        {{"", "challenge", ""}, challenge_by_name},
        {{"", "organise", ""}, make_tournament},
        {{"t", "two", ""}, play_guest},  // scripts may type "t", though `tournament` also begins with t
        {{"", "play", ""},
         [](DialogContext& quick) { play(quick, match_from_flags(quick, Opponent::computer)); }},
    };
    for (const Action& further : further_actions()) {  // their words work here too
        actions.push_back({{"", further.entry.word, ""}, further.run});
    }
    return actions;
}

// True if the menu has been interrupted.
bool follow_at_menu(DialogContext& context, const Message& event) {
    context.sitting.note(event);
    if (const auto* welcome = event.as<Welcome>(); welcome != nullptr && (welcome->match || welcome->code)) {
        catch_up(context);
        return true;
    }
    return false;
}

// On a result screen a number is likely to be a late move, so numbers choose no entry there.
std::vector<MenuEntry> without_numbers(std::vector<MenuEntry> entries) {
    for (MenuEntry& entry : entries) {
        entry.key = parse_integer(entry.key) ? entry.word : entry.key;
    }
    std::ranges::rotate(entries, std::ranges::find(entries, "rematch", &MenuEntry::word));
    return entries;
}

std::string challenge_code(DialogContext& context) {
    const Challenge* challenge = context.console.notifications().challenge();
    return challenge != nullptr ? challenge->code : "";
}

// Empty if the menu should be shown afresh.
std::string choose_at_menu(DialogContext& context, const std::vector<Action>& actions) try {
    bool shows_menu = false;
    const std::string shown_challenge = challenge_code(context);
    const auto on_event = [&](const Message& event) {
        const auto offer_before = context.sitting.rematch_offer();
        return follow_at_menu(context, event) ||
               (shows_menu && (challenge_code(context) != shown_challenge ||
                               context.sitting.rematch_offer() != offer_before));
    };
    MenuScreen menu = menu_of(
        fmt::format("Tic-tac-toe: playing as {} on {}", context.player_name(), context.console.place()),
        actions);
    menu.short_title = fmt::format("Hello, {}. What would you like to do?", context.player_name());
    if (context.view().would_menu_hide_news()) {
        const std::string question = context.sitting.is_fresh_from_match()
                                         ? "Press Enter for the menu, or r for a rematch, v for a review"
                                         : "Press Enter for the menu";
        if (std::string word = ask_choice(
                context.console,
                context.sitting.is_fresh_from_match() ? without_numbers(menu.entries) : menu.entries, "menu",
                {.question = question, .escape = ""}, on_event);
            word != "menu") {
            return word;
        }
        return {};  // an offer may have come or gone meanwhile
    }
    context.view().show(menu);
    shows_menu = context.console.redraws();
    return ask_choice(context.console, menu.entries, "play",
                      {"Choose, or press Enter for a quick game against the computer", Prompt::Kind::choice},
                      on_event);
} catch (const Cancelled&) {
    return {};
}

}  // namespace

void run_menu(DialogContext& context, const std::optional<std::string>& name) {
    sign_in(context, name, true);
    with_interruptions(context, [&] { catch_up(context); });
    while (true) {
        with_interruptions(context, [&] {
            const std::vector<Action> actions = main_actions(context);
            const std::string word = choose_at_menu(context, actions);
            context.sitting.leave_result();
            run_action(context, actions, word);
        });
    }
}

void run_one_match(DialogContext& context, const std::optional<std::string>& name, const Request& way_in) {
    const bool is_interactive = context.input().is_interactive();
    sign_in(context, name, is_interactive || !name);
    with_interruptions(context, [&] {
        offer_password(context);
        if (report_missed_result(context) && is_interactive) {  // before the new game clears the screen
            ask_text(context.console, "Press Enter to go on");
        }
        const auto unfinished = take_up_unfinished(context, is_interactive);
        play_if_any(context, unfinished ? unfinished : begin_match(context, way_in));
        if (context.sitting.is_fresh_from_match() &&
            context.input().is_typing()) {  // the text may be chat for the opponent
            obey_anywhere(
                context.console,
                context.console.answer({.question = "Press Enter to leave", .escape = ""}).value_or(""));
        }
        context.session().send_once(request::Ping{});  // fetches any pairing that waited for this match
    });
}

}  // namespace ttt::client
