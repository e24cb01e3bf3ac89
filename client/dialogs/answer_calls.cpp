#include "client/dialogs/answer_calls.hpp"

#include <fmt/format.h>

#include "client/dialogs/club/tournament.hpp"
#include "client/dialogs/console/questions.hpp"
#include "client/dialogs/matches/match.hpp"
#include "client/dialogs/matches/play.hpp"
#include "client/pages/offer_page.hpp"
#include "client/pages/sentences.hpp"
#include "client/pages/tournament_pages.hpp"

namespace ttt::client {
namespace {

// The dialog that was left had no chance to.
void stop_watching(DialogContext& context) {
    context.session().send_once(request::Watch{});
    context.session().send_once(request::Follow{});
    context.note_all_events();
}

void play_pairing(DialogContext& context) {
    stop_watching(context);
    const std::optional<State> state = context.console.calls().pairing();
    if (!state) {
        return;
    }
    const std::string code = state->tournament.value_or("");
    const auto tournament = context.session().ask_once(request::Tournament{code, {.limit = 1}});
    context.view().forget_typing();
    play_match(context, *state,
               fmt::format("{}{}: you play {}.", context.is_fresh_from_match ? context.last_result : "",
                           tournament ? stage_title(tournament->about) : "Your tournament",
                           opponent_of(*state, context.player_name()).name));
    linger_on_result(context);
    attend_tournament(context, code);
}

// The challenge's notice has every term but the set position.
void play_challenger(DialogContext& context, const Challenge& challenge) {
    stop_watching(context);
    context.session().send_once(request::Cancel{});
    context.console.calls().forget_challenge(challenge.code);
    const bool must_ask = context.console.calls().take_ambiguity() || !challenge.openings.empty();
    if (!must_ask || agree_to_terms(context, offer_page(challenge, context.origin))) {
        play(context, request::Join{challenge.code});
    } else {
        context.session().send_once(request::Decline{challenge.code});
    }
}

// Gives the dialog for a challenge that is accepted meanwhile.
std::function<void()> run_until_called_away(DialogContext& context, const std::function<void()>& dialog) try {
    dialog();
    return nullptr;
} catch (const ChallengeAccepted& accepted) {
    return [&context, challenge = accepted.challenge] { play_challenger(context, challenge); };
} catch (const PairingBegan&) {
    return nullptr;
} catch (const Cancelled&) {
    return nullptr;
}

}  // namespace

void answering_calls(DialogContext& context, std::function<void()> dialog) {
    while (dialog) {
        dialog = run_until_called_away(context, dialog);
        if (context.console.calls().pairing()) {
            dialog = [&context] { play_pairing(context); };
        }
    }
}

}  // namespace ttt::client
