#include <algorithm>

#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/puzzles/puzzles.hpp"
#include "client/shared/pages/sentences.hpp"
#include "client/shared/puzzles/puzzle_pages.hpp"

namespace ttt::client {
namespace {

Category ask_puzzle_board(Console& console) {
    MenuScreen menu{"Which board?"};
    for (const Category board : boards_with_puzzles) {
        const std::string word = board.size == Board::min_size || board.variant != default_variant
                                     ? std::string(name_of(board.variant))
                                     : "gomoku";
        menu.entries.push_back({std::to_string(menu.entries.size() + 1), word, board_name(board)});
    }
    const std::string word = choose(console, menu, menu.entries.front().word);
    return boards_with_puzzles.at(std::ranges::find(menu.entries, word, &MenuEntry::word) -
                                  menu.entries.begin());
}

}  // namespace

void choose_puzzles(DialogContext& context) {
    const MenuScreen menu{"Which puzzles?",
                          {{"1", "mine", "Your own mistakes, to retry"},
                           {"2", "daily", "Today's, the same for everybody"},
                           {"3", "any", "One after another, harder as you solve them"}}};
    const auto source =
        enum_named<PuzzleSource>(choose(context.console, menu, "mine")).value_or(PuzzleSource::mine);
    if (source == PuzzleSource::mine) {
        offer_puzzles(context, {source});
    } else {
        const auto [variant, size, win] = ask_puzzle_board(context.console);
        offer_puzzles(context, {source, variant, size, win});
    }
}

void show_progress(DialogContext& context) {
    context.session().send_once(request::Puzzle{});  // waits until the latest game has been searched
    const auto progress = context.session().ask(request::Progress{});
    progress ? context.view().show(progress_page(*progress, context.wording()))
             : context.view().tell(progress.error().message);
}

}  // namespace ttt::client
