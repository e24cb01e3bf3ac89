#include "client/dialogs/ask_settings.hpp"

#include <algorithm>

#include "client/dialogs/input.hpp"
#include "client/dialogs/questions.hpp"
#include "client/pages/sentences.hpp"
#include "common/text.hpp"

namespace ttt {
namespace {

MenuScreen boards_menu() {
    return {"Which board?",
            {{"1", "classic", "3x3, three in a row"},
             {"2", "4x4", "Four in a row"},
             {"3", "6x6", "Four in a row"},
             {"4", "15x15", "Five in a row"},
             {"5", "custom", "Choose the size and the row"}}};
}

void set_board(Console& console, RequestedSettings& requested, const std::string& word) {
    if (word != "custom") {
        requested.size = parse_integer(word.substr(0, word.find('x')));
        return;
    }
    const int size = ask_number(console, "Size", Board::min_size, Board::max_size, 3);
    requested.size = size;
    requested.win = ask_number(console, "Marks in a line to win", Board::min_win,
                               std::min(size, Board::max_win), default_win(size));
}

RequestedSettings ask_clock(Console& console, const RequestedSettings& requested) {
    const MenuScreen clocks{"Which clock? Choose, or type your own, such as 5+3 or 20/move.",
                            {{"1", "1+0", "A minute each for a round"},
                             {"2", "3+2", "3 minutes, and 2 seconds a move"},
                             {"3", "10+5", "10 minutes, and 5 seconds a move"},
                             {"4", "30/move", "30 seconds for each move"},
                             {"5", "none", "No clock"}}};
    console.view().show(clocks);
    while (true) {
        const std::string line =
            ask_text_until(console,
                           {.question = "Choose [3+2]", .kind = Prompt::Kind::choice, .escape = "cancel"},
                           never)
                .value_or("");
        const MenuEntry* entry = find_entry(clocks.entries, line.empty() ? "3+2" : line);
        const auto chosen = with_clock(requested, entry != nullptr ? entry->word : line);
        if (chosen) {
            return *chosen;
        }
        console.view().tell(chosen.error().message);
    }
}

Opening ask_opening(DialogContext& context, const Settings& settings) {
    const int middle = settings.size / 2;
    const std::string example = cell_name({middle, middle}, settings.size, context.origin) + ' ' +
                                cell_name({middle + 1, middle + 1}, settings.size, context.origin);
    while (true) {
        const auto opening =
            parse_opening(ask_text(context.console, "Both sides' first moves, in turn, such as " + example),
                          settings, context.origin);
        if (opening) {
            return *opening;
        }
        context.view().tell(opening.error().message);
    }
}

Settings settings_of(const request::Play& play) {
    const auto settings = settings_for(play.opponent, play.settings);
    return settings ? *settings : Settings();
}

void add_match_choices(MenuScreen& menu, const request::Play& play, bool wants_opening) {
    menu.entries.push_back({"6", "time", "Change: " + time_limits_text(settings_of(play))});
    menu.entries.push_back({"", "clock"});
    if (play.opponent != Opponent::anyone) {
        menu.entries.push_back(
            {"7", "start",
             play.settings.second == true ? "Change: you move second" : "Change: you move first"});
        menu.entries.push_back(
            {"8", "opening", wants_opening ? "Yes: asked for after the board" : "Begin from set moves"});
    }
}

}  // namespace

RequestedSettings ask_board(DialogContext& context) {
    RequestedSettings requested = context.flags.settings;
    if (!requested.size && !requested.win) {
        set_board(context.console, requested, choose(context.console, boards_menu(), "classic"));
    }
    return requested;
}

request::Play ask_match(DialogContext& context, Opponent opponent) {
    request::Play play = match_from_flags(context, opponent);
    RequestedSettings& requested = play.settings;
    requested.rounds = ask_number(context.console, "How many games in the match? Rounds", 1, max_rounds, 1);
    bool wants_opening = false;
    for (bool has_board = requested.size || requested.win || play.openings; !has_board;) {
        MenuScreen menu = boards_menu();
        if (context.session().offers(Feature::clock)) {
            add_match_choices(menu, play, wants_opening);
        }
        const std::string word = choose(context.console, menu, "classic");
        if (word == "time" || word == "clock") {
            requested = ask_clock(context.console, requested);
        } else if (word == "start") {
            requested.second = requested.second != true;
        } else if (word == "opening") {
            wants_opening = !wants_opening;
        } else {
            set_board(context.console, requested, word);
            has_board = true;
        }
    }
    if (wants_opening) {
        play.openings = Openings{ask_opening(context, settings_of(play))};
    }
    return play;
}

request::Play match_from_flags(const DialogContext& context, Opponent opponent) {
    request::Play play = context.flags;
    play.opponent = opponent;
    if (opponent == Opponent::anyone) {
        play.settings.second.reset();
        play.openings.reset();
    }
    return play;
}

Level ask_level(DialogContext& context) {
    const MenuScreen levels{"How strong?",
                            {{"1", "easy", "Takes a win, but doesn't look out for yours"},
                             {"2", "medium", "Misses nothing obvious"},
                             {"3", "hard", "Can't be beaten on 3x3, and is strong on any board"}}};
    return enum_named<Level>(choose(context.console, levels, std::string(name_of(default_level))))
        .value_or(default_level);
}

}  // namespace ttt
