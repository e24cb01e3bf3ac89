#include "client/dialogs/watch.hpp"

#include <utility>

#include "client/connection/endings.hpp"
#include "client/dialogs/input.hpp"
#include "client/dialogs/match.hpp"
#include "client/dialogs/matchmaking.hpp"
#include "client/pages/sentences.hpp"
#include "common/text.hpp"

namespace ttt {
namespace {

// `idle` waits for something to happen, and is false to stop watching.
std::optional<Error> follow(DialogContext& context, const std::string& match, const MessageSink& take,
                            const std::function<bool()>& idle) {
    Session& session = context.session();
    const request::Watch watch{match, context.invite};
    context.note_all_events();
    auto refusal = session.act(watch);
    while (!refusal) {
        const auto event = session.take_event();
        if (!event) {
            if (!idle()) {
                return session.act(request::Watch{});
            }
            continue;
        }
        context.note(*event);
        if (std::holds_alternative<Welcome>(*event)) {  // watching ended with the old connection
            refusal = session.act(watch);
        } else if (const auto* state = std::get_if<State>(&*event);
                   state != nullptr && state->match == match) {
            take(*event);
            if (state->match_result) {
                break;
            }
        } else if (const auto* chat = std::get_if<Chat>(&*event); chat != nullptr && chat->match == match) {
            take(*event);
        }
    }
    return refusal;
}

}  // namespace

MessageSink match_shower(DialogContext& context) {
    return [&context, shown = std::optional<State>()](const Message& message) mutable {
        if (const auto* state = std::get_if<State>(&message)) {
            context.view().show(match_screen(shown ? &*shown : nullptr, *state, "", context.origin));
            if (!std::exchange(shown, *state)) {
                context.show_ratings(*state);
            }
        } else {
            context.hear(std::get<Chat>(message));
        }
    };
}

std::optional<Error> watch_match(DialogContext& context, const std::string& match) {
    bool needs_advice = true;
    bool accepts_rematch = false;
    auto refusal = follow(context, match, match_shower(context), [&] {
        if (std::exchange(needs_advice, false)) {
            context.view().tell("You are watching. Type stop to leave, or mute to hide the chat.");
            if (context.session().welcome().name.empty() && !context.invite) {
                context.view().tell("If the server has an invite phrase, the chat shows only with --invite.");
            }
        }
        const auto line =
            context.console.interjection({.kind = Prompt::Kind::aside,
                                          .words = {{"stop"}, {context.is_muted ? "unmute" : "mute"}},
                                          .escape = "stop"});
        const auto command = parse_command(line.value_or(""));
        if (command == MatchCommand::quit) {
            throw Quit();
        }
        if (command == MatchCommand::mute || command == MatchCommand::unmute) {
            context.set_muted(command == MatchCommand::mute);
        } else if (line && (ascii_lower(*line) == "stop" || (*line == "r" && context.rematch_offer))) {
            accepts_rematch = *line == "r";
            return false;
        } else {
            needs_advice = line.has_value();
        }
        return true;
    });
    if (const auto state = accepts_rematch ? begin_match(context, request::Rematch{}) : std::nullopt) {
        play_match(context, *state);
    }
    return refusal;
}

std::optional<Error> relay_match(DialogContext& context, const std::string& match, const MessageSink& take) {
    return follow(context, match, take, [&] {
        context.console.await_event();
        return true;
    });
}

}  // namespace ttt
