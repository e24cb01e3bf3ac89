#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/dialogs.hpp"
#include "client/console/dialogs/home/home.hpp"
#include "client/console/dialogs/puzzles/puzzles.hpp"
#include "client/shared/puzzles/puzzle_pages.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

// Shows the card that `card_of` makes of the player's progress, and keeps it up to date.
std::string ask_on_progress(DialogContext& context,
                            const std::function<Page(const PlayerProgress&)>& card_of) {
    std::optional<PlayerProgress> progress;
    const auto show = [&] {
        context.view().show(card_of(progress.value_or(PlayerProgress())));
        return Prompt{.keys = {back_key()}};
    };
    return ask_on_card(context, {show, [&] { refresh(context, progress); }});
}

}  // namespace

void refresh(DialogContext& context, std::optional<PlayerProgress>& progress) {
    if (!progress || progress->searching) {
        progress = context.session().ask_once(request::Progress{});
    }
}

void show_learn(DialogContext& context, Category board_to_explore) {
    for (std::string line; !context.sitting.is_fresh_from_match();) {
        line = ask_on_progress(context, [&](const PlayerProgress& progress) {
            Page card = learn_card(progress, board_to_explore);
            card.selected = line;  // after a puzzle, the player is where they were
            return card;
        });
        const auto [word, detail] = split_word(line);
        const auto source = enum_named<PuzzleSource>(word);
        if (source == PuzzleSource::mine) {
            offer_puzzles(context, {*source});
        } else if (source) {
            const auto [variant, size, win] = boards_with_puzzles.at(parse_integer(detail).value_or(0));
            offer_puzzles(context, {*source, variant, size, win});
        } else if (word == "progress") {
            try {
                ask_on_progress(context, [&](const PlayerProgress& progress) {
                    return progress_page(progress, context.wording());
                });
            } catch (const Cancelled&) {
                continue;
            }
        } else if (word == "explore") {
            const auto [variant, size, win] = board_to_explore;
            analyse_from_the_start(context, {.variant = variant, .size = size, .win = win});
        }
    }
}

}  // namespace ttt::client
