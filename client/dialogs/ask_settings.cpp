#include "client/dialogs/ask_settings.hpp"

#include <algorithm>

#include "client/dialogs/questions.hpp"
#include "common/text.hpp"

namespace ttt {

RequestedSettings ask_board(DialogContext& context) {
    if (context.board.size || context.board.win) {
        return context.board;
    }
    const MenuScreen boards{"Which board?",
                            {{"1", "classic", "3x3, three in a row"},
                             {"2", "4x4", "Four in a row"},
                             {"3", "6x6", "Four in a row"},
                             {"4", "15x15", "Five in a row"},
                             {"5", "custom", "Choose the size and the row"}}};
    const std::string word = choose(context.console, boards, "classic");
    if (word != "custom") {
        return {.size = parse_integer(word.substr(0, word.find('x')))};
    }
    const int size = ask_number(context.console, "Size", Board::min_size, Board::max_size, 3);
    const int win = ask_number(context.console, "Marks in a line to win", Board::min_win,
                               std::min(size, Board::max_win), default_win(size));
    return {.size = size, .win = win};
}

RequestedSettings ask_settings(DialogContext& context) {
    const int rounds = ask_number(context.console, "Rounds", 1, max_rounds, 1);
    RequestedSettings requested = ask_board(context);
    requested.rounds = rounds;
    return requested;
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
