#include "client/model/matchmaking.hpp"

#include <fmt/core.h>

#include "client/endings.hpp"
#include "client/model/dialog.hpp"
#include "client/model/input.hpp"
#include "client/model/wording.hpp"
#include "common/text.hpp"

namespace ttt {
namespace {

class Wait {
public:
    Wait(Visit& visit, Request request)
        : visit_(visit), session_(visit.session), request_(std::move(request)) {}

    // False if it was refused.
    bool send() {
        const auto refusal = session_.act(request_);
        // `busy` means that an earlier try went through, just before the connection was lost.
        if (refusal && refusal->code != ErrorCode::busy) {
            visit_.view().tell(refusal->message);
            return false;
        }
        return true;
    }

    void cancel() { cancelled_ = !session_.act(request::Cancel{}); }

    void announce(const std::optional<std::string>& code) {
        is_waiting_ = true;
        const auto* play = std::get_if<request::Play>(&request_);
        if (play != nullptr && play->opponent == Opponent::invited_friend && code) {
            visit_.view().tell(fmt::format(
                "Your code is {}. Your friend chooses friend in their menu, and enters it.", *code));
        }
        visit_.view().tell("Waiting for an opponent. Type cancel to stop.");
    }

    std::optional<State> until_matched() {
        while (true) {
            while (const auto event = session_.take_event()) {
                if (const auto* state = std::get_if<State>(&*event)) {
                    return *state;
                }
                if (!cancelled_ && !follow(*event)) {
                    return std::nullopt;
                }
            }
            if (cancelled_) {  // and no opponent came at the last moment
                return std::nullopt;
            }
            listen();
        }
    }

private:
    // False if the wait can't go on.
    bool follow(const Message& event) {
        if (const auto* waiting = std::get_if<Waiting>(&event)) {
            announce(waiting->code);
        } else if (const auto* welcome = std::get_if<Welcome>(&event);
                   welcome != nullptr && !welcome->match) {
            if (welcome->code) {
                announce(welcome->code);
            } else if (is_waiting_) {  // the offer ended with the connection
                return send();
            }
        }
        return true;
    }

    void listen() {
        const auto line = session_.interjection("cancel");
        if (!line) {
            return;
        }
        const bool quits = parse_command(*line) == MatchCommand::quit;
        if (!quits && ascii_lower(*line) != "cancel") {
            visit_.view().tell("Still waiting. Type cancel to stop.");
            return;
        }
        cancel();
        if (quits) {
            throw Quit();
        }
    }

    Visit& visit_;
    Session& session_;
    Request request_;
    bool is_waiting_ = false;
    bool cancelled_ = false;
};

// Older events are of no more use.
State current_state(Session& session, const std::string& match) {
    const auto state = session.ask<State>(request::Show{match});
    if (!state) {
        throw std::runtime_error("the server no longer has this match: " + state.error().message);
    }
    while (session.take_event()) {
    }
    return *state;
}

void tell_how_it_ended(Visit& visit, const std::string& match) {
    const auto state = visit.session.ask<State>(request::Show{match});
    if (state && state->match_result) {
        visit.view().tell(fmt::format("Your last match, {} against {}, is over.", state->players[0].name,
                                      state->players[1].name));
        for (const std::string& line : result_lines(*state)) {
            visit.view().tell(line);
        }
    }
    visit.identity.match.reset();
    visit.keyring.save(visit.identity);
}

bool wants_to_resume(Visit& visit, const State& state) {
    const std::string& opponent = state.players[state.players[0].name == visit.player_name() ? 1 : 0].name;
    const MenuScreen menu{fmt::format("You have an unfinished match against {}.", opponent),
                          {{"1", "resume", "Carry on with it"}, {"2", "resign", "Give it up"}}};
    return choose(visit.session, menu, "resume") == "resume";
}

}  // namespace

std::optional<State> begin_match(Visit& visit, const Request& request) {
    while (visit.session.take_event()) {
    }
    Wait wait(visit, request);
    return wait.send() ? wait.until_matched() : std::nullopt;
}

std::optional<State> take_up_unfinished(Visit& visit, bool may_ask) {
    Session& session = visit.session;
    const Welcome welcome = session.welcome();
    if (visit.identity.match && visit.identity.match != welcome.match) {
        tell_how_it_ended(visit, std::string(*visit.identity.match));
    }
    if (welcome.match) {
        if (!may_ask || wants_to_resume(visit, current_state(session, *welcome.match))) {
            return current_state(session, *welcome.match);
        }
        session.act(request::Resign{});
        tell_how_it_ended(visit, *welcome.match);
    } else if (welcome.code) {
        Wait wait(visit, request::Play{Opponent::invited_friend});
        may_ask ? wait.announce(welcome.code) : wait.cancel();
        return wait.until_matched();
    }
    return std::nullopt;
}

}  // namespace ttt
