#pragma once

#include <functional>
#include <optional>

#include "client/console/cards/game_form.hpp"
#include "client/console/dialogs/context.hpp"

namespace ttt::client {

// Asks for the variant, the size and the winning length, unless the command line has settled them.
RequestedSettings ask_board(DialogContext& context);

// Asks for the rounds, and then the board. The clock, who starts, an opening and the rating are entries in
// the boards' menu, so they need no extra question.
request::Play ask_match(DialogContext& context, Opponent opponent);

// Like `ask_match`, for a tournament's matches. Whether they are rated is among the tournament's options.
request::Play ask_tournament_match(DialogContext& context);
request::Play usual_tournament_match(const DialogContext& context);

// A match as the command line describes it, without what that opponent doesn't allow.
request::Play match_from_flags(const DialogContext& context, Opponent opponent);

Skill ask_skill(Console& console, Category board, const std::string& question = "How strong?");

// Goes on until Enter ends the form, which keeps its changes if the player goes back. `ask` shows it and
// returns a line.
auto fill_in_form(Console& console, auto& form, const std::function<std::string(const Page&)>& ask) {
    while (true) {
        const auto is_done = form.take(ask(form.page(console.wording())), console.wording());
        if (!is_done) {
            console.view().tell(is_done.error().message);
        } else if (*is_done) {
            return form.request();
        }
    }
}
// Like `fill_in_form`, for a form that is one step of another dialog.
request::Play ask_on_form(Console& console, GameForm& form, const std::string& question = "");

// The next three functions return a match's first state, or nothing if the player stays out after all.

// Sends `play`, `join` or `rematch`, and waits for an opponent if need be.
std::optional<State> begin_match(DialogContext& context, const Request& request);

// Like `begin_match`, but returns an error instead of showing it.
Expected<std::optional<State>> try_to_begin_match(DialogContext& context, const Request& request);

// Takes up the match or offer that the latest welcome named. Without `may_ask`, a match is resumed and an
// offer withdrawn.
std::optional<State> take_up_unfinished(DialogContext& context, bool may_ask);

// If a match that the player left has ended since, says how it ended and returns true.
bool report_missed_result(DialogContext& context);

// The functions from here to `resume_paused` ask what they need, and then play one match if it begins.

void play_if_any(DialogContext& context, const std::optional<State>& state);
void play(DialogContext& context, const Request& request);

void play_online(DialogContext& context);
void play_computer(DialogContext& context);
void play_guest(DialogContext& context);
void challenge(DialogContext& context, const std::string& name);
void resume_paused(DialogContext& context);

void decline_rematch(DialogContext& context);

// Shows the terms, and asks for agreement unless the answers come from a pipe.
bool agree_to_terms(DialogContext& context, const Page& terms);

// Joins a friend or enters a tournament. Returns false if the code is neither's.
bool use_code(DialogContext& context, const std::string& code);

// A tournament's code works here too.
void play_friend(DialogContext& context);

// Plays a match from the given state to its end. Any introduction comes with the first board, and a bell.
void play_match(DialogContext& context, const State& state, const std::string& introduction = {});

// `watch_match` and `relay_match` return an error if the server refuses to show the match.

enum class AfterMatch : std::uint8_t { leave, follow_rematch };

// Shows the match until it ends or the player stops.
MaybeError watch_match(DialogContext& context, const std::string& match, AfterMatch after);

// Gets each state of a match.
using StateSink = std::function<void(const State&)>;
StateSink match_shower(DialogContext& context);

// Passes each state to `take`. Asks nothing, and returns only when the match ends.
MaybeError relay_match(DialogContext& context, const std::string& match, AfterMatch after,
                       const StateSink& take);

}  // namespace ttt::client
