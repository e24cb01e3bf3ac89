#include <fmt/core.h>

#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/matches/matches.hpp"
#include "client/console/dialogs/matches/waiting.hpp"
#include "client/shared/pages/sentences.hpp"

namespace ttt::client {
namespace {

State current_state(ClientSession& session, const std::string& match) {
    const auto state = session.ask(request::Show{match});
    if (!state) {
        throw std::runtime_error("cannot go on with the match: " + state.error().message);
    }
    session.drop_events();  // every queued event is older than this state
    return *state;
}

std::string ask_about_unfinished(DialogContext& context, const State& state) {
    const std::string clock =
        state.ms_left ? fmt::format(" Its clock is running, with {} left.", clock_text(*state.ms_left)) : "";
    MenuScreen menu{fmt::format("You have an unfinished match against {}, on {}.{}",
                                opponent_of(state, context.player_name()).name,
                                board_name(state.settings.category()), clock),
                    {{"1", "resume", "Carry on with it"}, {"2", "resign", "Give it up"}}};
    menu.usual = "resume";
    Prompt prompt{
        .question = "Choose [resume]", .kind = Prompt::Kind::choice, .keys = {{"Esc", "resume", "resume"}}};
    if (is_local(state)) {
        menu.entries.push_back({"3", "pause", "Set it aside for now"});
        prompt.escape = "pause";
        prompt.keys = {{"Esc", "pause", "pause"}};
    }
    context.view().show(menu);
    try {
        while (true) {
            std::string word = ask_choice(context.console, menu.entries, "resume", prompt);
            // On the full screen one key chooses, and may be a slip.
            if (word != "resign" || !context.console.is_full_screen() ||
                confirm(context.console, "Resign the match?")) {
                return word;
            }
        }
    } catch (const Cancelled&) {
        return prompt.escape.value_or("resume");
    }
}

bool set_aside(DialogContext& context, const std::string& match) {
    const MaybeError error = context.session().set_aside(match);
    if (error) {
        context.view().tell(error->message);
    }
    return !error;
}

void tell_result(DialogContext& context, const State& state) {
    context.view().tell(
        fmt::format("Your last match, against {}, is over.", opponent_of(state, context.player_name()).name));
    for (const std::string& line : result_lines(state)) {
        context.view().tell(line);
    }
    context.sitting.forget_how_to_play_again();
    context.account.identity.match.reset();
    context.account.save_identity();
}

void give_up(DialogContext& context, const State& state) {
    context.session().act(request::Resign{state.match});
    const State end = current_state(context.session(), state.match);
    context.sitting.running_score().count_between(state, end);
    tell_result(context, end);
}

}  // namespace

Expected<std::optional<State>> try_to_begin_match(DialogContext& context, const Request& request) {
    context.sitting.note_all_events();
    context.sitting.asking_for_match(request);
    WaitingRoom room(context);
    const auto error = room.ask_for(request);
    if (!error) {
        return room.wait();
    }
    // `busy` means that a match was begun from another computer while this client was disconnected.
    if (error->code == ErrorCode::busy) {
        context.console.notifications().throw_if_paired();
        context.view().tell(error->message);
        return take_up_unfinished(context, true);
    }
    return *error;
}

std::optional<State> begin_match(DialogContext& context, const Request& request) {
    const auto begun = try_to_begin_match(context, request);
    if (!begun) {
        context.view().tell(begun.error().message);
    }
    return begun ? *begun : std::nullopt;
}

std::optional<State> take_up_unfinished(DialogContext& context, bool may_ask) {
    const Welcome welcome = context.session().welcome();
    context.sitting.set_has_paused_match(welcome.paused.has_value());
    if (welcome.match) {
        const State state = current_state(context.session(), *welcome.match);
        context.console.notifications().throw_if_paired();
        const std::string word =
            may_ask && !state.match_result ? ask_about_unfinished(context, state) : "resume";
        if (word == "resign") {
            give_up(context, state);
        } else if (word == "pause" && set_aside(context, state.match)) {
            context.sitting.match_set_aside(state.match);
        } else {
            if (!may_ask) {
                context.view().tell("Resuming your unfinished match on " +
                                    board_name(state.settings.category()) + ".");
            }
            return current_state(context.session(), *welcome.match);
        }
    } else if (welcome.code) {
        WaitingRoom room(context);
        may_ask ? room.adopt(*welcome.code) : room.cancel(welcome.code);
        return room.wait();
    }
    return std::nullopt;
}

bool report_missed_result(DialogContext& context) {
    const std::optional<std::string> match = context.account.identity.match;
    if (!match || match == context.session().welcome().match) {
        return false;
    }
    const auto state = context.session().ask(request::Show{*match});
    if (state) {
        tell_result(context, *state);
    }
    return static_cast<bool>(state);
}

}  // namespace ttt::client
