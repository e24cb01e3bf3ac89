#include <fmt/format.h>

#include "client/console/dialogs/club/club.hpp"
#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/dialogs.hpp"
#include "client/console/dialogs/matches/matches.hpp"
#include "client/shared/pages/match_pages.hpp"
#include "client/shared/pages/sentences.hpp"
#include "client/shared/tournaments/tournament_pages.hpp"

namespace ttt::client {
namespace {

// An interrupted dialog is left by an exception, so it may still be watching a match or a tournament.
void stop_watching(DialogContext& context) {
    context.session().send_once(request::Watch{});
    context.session().send_once(request::Follow{});
    context.sitting.note_all_events();
}

void play_pairing(DialogContext& context) {
    stop_watching(context);
    const std::optional<State> state = context.console.notifications().pairing();
    if (!state) {
        return;
    }
    const std::string code = state->tournament.value_or("");
    const auto tournament = context.session().ask_once(request::Tournament{code, {.limit = 1}});
    context.input().forget_typing();
    const auto& last = context.sitting.last_match();
    play_match(
        context, *state,
        fmt::format("{}{}: you play {}.", last && context.sitting.is_fresh_from_match() ? last->result : "",
                    tournament ? stage_title(tournament->about) : "Your tournament",
                    opponent_of(*state, context.player_name()).name));
    linger_on_result(context);
    attend_tournament(context, code);
}

// The challenge's notice has every term but the set position.
void play_challenger(DialogContext& context, const Challenge& challenge) {
    stop_watching(context);
    context.session().send_once(request::Cancel{});
    context.console.notifications().forget_challenge(challenge.code);
    const bool must_ask = context.console.notifications().take_ambiguity() || !challenge.openings.empty();
    if (!must_ask || agree_to_terms(context, offer_page(challenge, context.wording()))) {
        play(context, request::Join{challenge.code});
    } else {
        context.session().send_once(request::Decline{challenge.code});
    }
}

// If a challenge is accepted meanwhile, returns the dialog that plays it.
std::function<void()> run_until_interrupted(DialogContext& context, const std::function<void()>& dialog) try {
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

void with_interruptions(DialogContext& context, std::function<void()> dialog) {
    while (dialog) {
        dialog = run_until_interrupted(context, dialog);
        if (context.console.notifications().pairing()) {
            dialog = [&context] { play_pairing(context); };
        }
    }
}

}  // namespace ttt::client
