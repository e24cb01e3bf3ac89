#include "client/dialogs/matchmaking.hpp"

#include <fmt/core.h>

#include "client/dialogs/dialog.hpp"
#include "client/dialogs/waiting.hpp"
#include "client/pages/wording.hpp"

namespace ttt {
namespace {

State current_state(Session& session, const std::string& match) {
    const auto state = session.ask<State>(request::Show{match});
    if (!state) {
        throw std::runtime_error("the server no longer has this match: " + state.error().message);
    }
    session.drop_events();  // all older than this
    return *state;
}

bool wants_to_resume(Visit& visit, const State& state) {
    const std::string clock =
        state.ms_left ? fmt::format(" Its clock is running, with {} left.", clock_text(*state.ms_left)) : "";
    const MenuScreen menu{fmt::format("You have an unfinished match against {}.{}",
                                      opponent_of(state, visit.player_name()).name, clock),
                          {{"1", "resume", "Carry on with it"}, {"2", "resign", "Give it up"}}};
    visit.view().show(menu);
    return ask_choice(visit.session, menu.entries, "resume", {"Choose [resume]", Prompt::Kind::choice}) ==
           "resume";
}

void tell_result(Visit& visit, const State& state) {
    visit.view().tell(
        fmt::format("Your last match, against {}, is over.", opponent_of(state, visit.player_name()).name));
    for (const std::string& line : result_lines(state)) {
        visit.view().tell(line);
    }
    visit.identity.match.reset();
    visit.keyring.save(visit.identity);
}

void give_up(Visit& visit, const State& state) {
    visit.session.act(request::Resign{});
    const State end = current_state(visit.session, state.match);
    visit.sitting.count_between(state, end);
    tell_result(visit, end);
}

}  // namespace

std::optional<State> begin_match(Visit& visit, const Request& request) {
    visit.note_all_events();
    WaitingRoom room(visit);
    const auto refusal = room.ask_for(request);
    if (!refusal) {
        return room.wait();
    }
    visit.view().tell(refusal->message);
    // Something was begun from another computer while this one was disconnected.
    return refusal->code == ErrorCode::busy ? take_up_unfinished(visit, true) : std::nullopt;
}

std::optional<State> take_up_unfinished(Visit& visit, bool may_ask) {
    const Welcome welcome = visit.session.welcome();
    if (welcome.match) {
        const State state = current_state(visit.session, *welcome.match);
        if (!may_ask || state.match_result || wants_to_resume(visit, state)) {
            return current_state(visit.session, *welcome.match);
        }
        give_up(visit, state);
    } else if (welcome.code) {
        WaitingRoom room(visit);
        may_ask ? room.adopt(*welcome.code) : room.cancel();
        return room.wait();
    }
    return std::nullopt;
}

bool report_missed_result(Visit& visit) {
    const std::optional<std::string> match = visit.identity.match;
    if (!match || match == visit.session.welcome().match) {
        return false;
    }
    const auto state = visit.session.ask<State>(request::Show{*match});
    if (state) {
        tell_result(visit, *state);
    }
    return static_cast<bool>(state);
}

}  // namespace ttt
