#include "client/model/watch.hpp"

#include <utility>

#include "client/endings.hpp"
#include "client/model/input.hpp"
#include "client/model/wording.hpp"
#include "common/text.hpp"

namespace ttt {
namespace {

// `idle` waits for something to happen, and is false to stop watching.
std::optional<Error> follow(Session& session, const std::string& match, const MessageSink& take,
                            const std::function<bool()>& idle) {
    session.drop_events();
    auto refusal = session.act(request::Watch{match});
    while (!refusal) {
        const auto event = session.take_event();
        if (!event) {
            if (!idle()) {
                return session.act(request::Watch{});
            }
        } else if (std::holds_alternative<Welcome>(*event)) {  // watching ended with the old connection
            refusal = session.act(request::Watch{match});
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

MessageSink match_shower(Visit& visit) {
    return [&visit, shown = std::optional<State>()](const Message& message) mutable {
        if (const auto* state = std::get_if<State>(&message)) {
            visit.view().show(match_screen(shown ? &*shown : nullptr, *state, "", visit.origin));
            shown = *state;
        } else {
            visit.hear(std::get<Chat>(message));
        }
    };
}

std::optional<Error> watch_match(Visit& visit, const std::string& match) {
    bool needs_advice = true;
    return follow(visit.session, match, match_shower(visit), [&] {
        if (std::exchange(needs_advice, false)) {
            visit.view().tell("You are watching. Type stop to leave, or mute to hide the chat.");
        }
        const auto line = visit.session.interjection({"stop"});
        const auto command = parse_command(line.value_or(""));
        if (command == MatchCommand::quit) {
            throw Quit();
        }
        if (command == MatchCommand::mute || command == MatchCommand::unmute) {
            visit.set_muted(command == MatchCommand::mute);
        } else if (line && ascii_lower(*line) == "stop") {
            return false;
        } else {
            needs_advice = line.has_value();
        }
        return true;
    });
}

std::optional<Error> relay_match(Session& session, const std::string& match, const MessageSink& take) {
    return follow(session, match, take, [&] {
        session.await_event();
        return true;
    });
}

}  // namespace ttt
