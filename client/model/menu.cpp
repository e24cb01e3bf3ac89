#include "client/model/menu.hpp"

#include <fmt/core.h>

#include "client/endings.hpp"
#include "client/model/dialog.hpp"
#include "client/model/input.hpp"
#include "client/model/match.hpp"
#include "client/model/matchmaking.hpp"
#include "client/model/sign_in.hpp"
#include "client/model/stats.hpp"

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

Wishes ask_wishes(Session& session) {
    return {.rounds = ask_number(session, "Rounds", 1, max_rounds, 1)};
}

void play_online(Visit& visit) {
    play(visit, request::Play{Opponent::anyone, ask_wishes(visit.session)});
}

void play_friend(Visit& visit) {
    const std::string code = ask_text(visit.session, "Your friend's code, or Enter to make one: ");
    if (code.empty()) {
        play(visit, request::Play{Opponent::invited_friend, ask_wishes(visit.session)});
    } else {
        play(visit, request::Join{code});
    }
}

void play_computer(Visit& visit) {
    const MenuScreen levels{"How strong?",
                            {{"1", "easy", "Takes a win, but never blocks yours"},
                             {"2", "medium", "Misses nothing obvious"},
                             {"3", "hard", "Never loses"}}};
    const auto level = enum_named<Level>(choose(visit.session, levels, "medium"));
    Wishes wishes = ask_wishes(visit.session);
    wishes.level = level;
    play(visit, request::Play{Opponent::computer, wishes});
}

void play_guest(Visit& visit) {
    while (true) {
        const std::string line = ask_text(visit.session, "Second player's name [Guest]: ");
        const auto name = parse_name(line.empty() ? "Guest" : line);
        if (name) {
            play(visit, request::Play{Opponent::guest, ask_wishes(visit.session), name->text});
            return;
        }
        visit.view().tell(name.error().message);
    }
}

void change_player(Visit& visit) {
    switch_player(visit);
    play_if_any(visit, take_up_unfinished(visit, true));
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

std::vector<Action> main_actions() {
    return {
        {{"1", "online", "Play someone online"}, play_online},
        {{"2", "friend", "Play a friend, by code"}, play_friend},
        {{"3", "computer", "Play the computer"}, play_computer},
        {{"4", "two", "Two players at this keyboard"}, play_guest},
        {{"5", "stats", "Show the stats"}, show_stats},
        {{"6", "switch", "Switch player"}, change_player},
        {{"7", "recovery", "Show the code that takes your name to another computer"}, show_recovery_code},
        {{"0", "quit", "Quit"}, [](Visit&) { throw Quit(); }},
    };
}

void choose_action(Visit& visit, const std::string& title, const std::vector<Action>& actions,
                   const std::string& usual) {
    MenuScreen menu{title};
    for (const Action& action : actions) {
        menu.entries.push_back(action.entry);
    }
    const std::string word = choose(visit.session, menu, usual);
    for (const Action& action : actions) {
        if (action.entry.word == word) {
            action.run(visit);
        }
    }
}

}  // namespace

void run_menu(Visit& visit, const std::optional<std::string>& name) {
    sign_in(visit, name, true);
    play_if_any(visit, take_up_unfinished(visit, true));
    while (true) {
        choose_action(visit,
                      fmt::format("Tic-tac-toe: playing as {} on {}", visit.player_name(),
                                  visit.session.address().text()),
                      main_actions(), "computer");
    }
}

void run_one_match(Visit& visit, const std::optional<std::string>& name, const request::Play& play) {
    const bool is_interactive = visit.view().is_interactive();
    sign_in(visit, name, is_interactive || !name);
    const auto unfinished = take_up_unfinished(visit, is_interactive);
    play_if_any(visit, unfinished ? unfinished : begin_match(visit, play));
}

}  // namespace ttt
