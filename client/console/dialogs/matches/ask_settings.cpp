#include <algorithm>

#include <fmt/core.h>

#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/matches/matches.hpp"
#include "client/shared/pages/sentences.hpp"
#include "common/game/game.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

MenuScreen boards_menu() {
    MenuScreen menu{"Which board?",
                    {{"1", "classic", "3x3, three in a row"},
                     {"2", "4x4", "Four in a row"},
                     {"3", "6x6", "Four in a row"},
                     {"4", "15x15", "Five in a row"},
                     {"5", "custom", "Choose the size and the row"}}};
    for (const Variant variant : enum_values<Variant>()) {
        const VariantTraits& traits = traits_of(variant);
        if (variant != default_variant) {
            menu.entries.push_back({traits.shortcut, std::string(name_of(variant)), traits.label});
        }
        if (traits.other_spelling != nullptr) {
            menu.entries.push_back({"", traits.other_spelling});
        }
    }
    return menu;
}

// Asks only what the variant leaves open.
void ask_shape(Console& console, RequestedSettings& requested) {
    const BoardRange boards = traits_of(requested.variant.value_or(default_variant)).boards;
    if (boards.smallest == boards.largest) {
        return;
    }
    const int size = ask_number(console, "Size", boards.smallest, boards.largest, boards.usual);
    requested.size = size;
    if (!boards.win && (!requested.variant || size > Board::min_win)) {
        requested.win = ask_number(console, requested.variant ? "Marks in a line" : "Marks in a line to win",
                                   Board::min_win, std::min(size, Board::max_win), default_win(size));
    }
}

void set_board(DialogContext& context, RequestedSettings& requested, const std::string& word) {
    if (const auto variant = parse_variant(word); variant != default_variant && variant) {
        requested.variant = variant;
    }
    if (requested.variant || word == "custom") {
        ask_shape(context.console, requested);
    } else {
        requested.size = parse_integer(word.substr(0, word.find('x')));
    }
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
    const std::string example = CellNames{settings, context.wording()}.example_opening();
    while (true) {
        const auto opening =
            parse_opening(ask_text(context.console, "Both sides' first moves, in turn, such as " + example),
                          settings, context.wording().origin);
        if (opening) {
            return *opening;
        }
        context.view().tell(opening.error().message);
    }
}

enum class Occasion : std::uint8_t { own_match, tournament };

void add_match_choices(MenuScreen& menu, const request::Play& play, bool wants_opening, Occasion occasion) {
    const bool is_freestyle = play.opponent == Opponent::computer;
    if (!wants_opening) {
        menu.entries.push_back(
            {"g", "gomoku",
             is_freestyle ? "Five in a row on 15x15" : "Exactly five on 15x15, opened by swap2"});
    }
    menu.entries.push_back({"6", "time", "Change: " + time_limits_text(settings_of(play))});
    menu.entries.push_back({"", "clock"});
    if (play.opponent != Opponent::anyone) {
        menu.entries.push_back(
            {"7", "start",
             fmt::format("Change: {} {}", occasion == Occasion::tournament ? "Player 1 moves" : "you move",
                         play.settings.second == true ? "second" : "first")});
        menu.entries.push_back(
            {"8", "opening", wants_opening ? "Yes: asked for after the board" : "Begin from set moves"});
    }
    if (occasion == Occasion::own_match && is_remote(play.opponent) && !wants_opening) {
        menu.entries.push_back(
            {"9", "rated",
             play.rated == false ? "Change: casual, so no rating moves" : "Change: it is rated"});
    }
}

request::Play ask_details(DialogContext& context, request::Play play, Occasion occasion) {
    RequestedSettings& requested = play.settings;
    requested.rounds = ask_number(context.console, "How many games in the match? Rounds", 1, max_rounds, 1);

    bool wants_opening = false;
    for (bool is_chosen = has_board(requested) || play.openings; !is_chosen;) {
        MenuScreen menu = boards_menu();
        add_match_choices(menu, play, wants_opening, occasion);
        const std::string word = choose(context.console, menu, "classic");
        if (word == "time" || word == "clock") {
            requested = ask_clock(context.console, requested);
        } else if (word == "start") {
            requested.second = requested.second != true;
        } else if (word == "opening") {
            wants_opening = !wants_opening;
        } else if (word == "rated") {
            play.rated = play.rated == false;
        } else {
            word == "gomoku" ? set_gomoku(play) : set_board(context, requested, word);
            is_chosen = true;
        }
    }
    if (wants_opening) {
        play.openings = Openings{ask_opening(context, settings_of(play))};
    }
    return play;
}

}  // namespace

RequestedSettings ask_board(DialogContext& context) {
    RequestedSettings requested = context.flags.settings;
    if (!has_board(requested)) {
        set_board(context, requested, choose(context.console, boards_menu(), "classic"));
    }
    return requested;
}

request::Play ask_match(DialogContext& context, Opponent opponent) {
    return ask_details(context, match_from_flags(context, opponent), Occasion::own_match);
}

// The server gives a tournament without a clock this limit, so the menu should show it.
request::Play usual_tournament_match(const DialogContext& context) {
    request::Play play = match_from_flags(context, Opponent::invited_friend);
    if (!play.settings.clock_ms && !play.settings.move_seconds) {
        play.settings.move_seconds = stranger_move_seconds;
    }
    return play;
}

request::Play ask_tournament_match(DialogContext& context) {
    return ask_details(context, usual_tournament_match(context), Occasion::tournament);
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

Skill ask_skill(Console& console, Category board, const std::string& question) {
    if (console.is_full_screen()) {
        GameForm form{{.settings = {.variant = board.variant, .size = board.size, .win = board.win}},
                      GameForm::Purpose::strength_only};
        return ask_on_form(console, form, question).settings.skill();
    }
    constexpr int usual_strength = 3;
    const MenuScreen levels{question,
                            {{"1", "easy", "Takes a win, but doesn't look out for yours"},
                             {"2", "medium", "Misses nothing obvious"},
                             {"3", "hard", "Can't be beaten on 3x3, and is strong on any board"},
                             {"4", "strength", "Eight steps, from a beginner up to hard"}}};
    const auto level = enum_named<Level>(choose(console, levels, std::string(name_of(default_level))));
    return level ? Skill(*level)
                 : Skill::of_strength(ask_number(console, "Strength, from a beginner to hard", 1,
                                                 max_strength, usual_strength));
}

}  // namespace ttt::client
