#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/dialogs.hpp"
#include "client/console/dialogs/matches/matches.hpp"
#include "client/console/dialogs/puzzles/puzzles.hpp"

namespace ttt::client {

void catch_up(DialogContext& context) {
    offer_password(context);
    report_missed_result(context);
    play_if_any(context, take_up_unfinished(context, true));
}

bool needs_catching_up(const Message& event) {
    const auto* welcome = event.as<Welcome>();
    return welcome != nullptr && (welcome->match || welcome->code);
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

void run_puzzles(DialogContext& context, const std::optional<std::string>& name, bool is_daily) {
    const bool is_interactive = context.input().is_interactive();
    sign_in(context, name, is_interactive || !name);
    if (!is_interactive && context.session().welcome().match) {  // the lines that follow aren't meant for it
        throw std::runtime_error(
            "you have an unfinished match. Finish it, or set it aside, and then try again");
    }
    with_interruptions(context, [&] {
        catch_up(context);
        if (context.sitting.is_fresh_from_match()) {
            let_read(context.console, "the puzzles");
        }
        const RequestedSettings& board = context.flags.settings;
        request::Puzzle wanted{is_daily ? PuzzleSource::daily : PuzzleSource::mine, board.variant, board.size,
                               board.win};
        MaybeError error = solve_puzzles(context, wanted);
        if (error && error->code == ErrorCode::not_found && !is_daily) {
            if (context.session().ask_once(request::Progress{}).value_or(PlayerProgress()).searching) {
                context.view().tell(error->message);
                let_read(context.console, "other puzzles");
            }
            wanted.from = PuzzleSource::any;
            error = solve_puzzles(context, wanted);
        }
        if (error) {
            throw std::runtime_error(error->message);
        }
    });
}

}  // namespace ttt::client
