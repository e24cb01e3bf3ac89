#include "client/dialogs/context.hpp"

#include <utility>

#include "client/dialogs/console/chat.hpp"
#include "client/dialogs/matches/play_again.hpp"
#include "client/identity/trust.hpp"
#include "client/pages/listings.hpp"
#include "client/pages/sentences.hpp"
#include "common/text.hpp"

namespace ttt::client {

void DialogContext::match_ended(const State& state) {
    is_fresh_from_match = true;
    last_match = state.match;
    const std::vector<std::string> lines = result_lines(state);
    last_result = lines.empty() ? "" : lines.back() + ' ';
    last_opponent = opponent_of(state, player_name()).name;
    play_again = state.opponent == Opponent::guest ? Request(with_other_starter(state, openings))
                                                   : request::Rematch{state.match};
    next_step = next_step_after(state, openings);
}

void DialogContext::forget_matches() {
    last_opponent.reset();
    last_match.reset();
    play_again.reset();
    next_step.reset();
    openings.reset();
    paused_openings.reset();
    rematch_offer.reset();
}

void DialogContext::asking_for_match(const Request& request) {
    if (const auto* play = request.as<request::Play>()) {
        openings = play->openings;
    } else if (request.is<request::Unpause>()) {
        openings = paused_openings;
    } else if (!request.is<request::Rematch>()) {
        openings.reset();
    }
}

void DialogContext::match_set_aside() {
    has_paused_match = true;
    paused_openings = openings;
    view().tell("The match is set aside. Choose resume in the menu, or use computer --resume.");
}

void DialogContext::show_summary(const State& state) const {
    if (const auto summary = session().ask_once(request::Summary{state.match})) {
        for (const std::string& line : summary_lines(*summary, state)) {
            view().tell(line);
        }
        show_ratings(state);
    }
}

void DialogContext::note(const Message& event) {
    if (const auto* welcome = event.as<Welcome>()) {
        has_paused_match = welcome->paused.has_value();
    }
    if (const auto* chat = event.as<Chat>(); chat != nullptr && chat->match == last_match) {
        hear(console, *chat);
    } else if (const auto* offer = event.as<RematchOffer>()) {
        rematch_offer = offer->name;
        view().tell(offer->name + " offers a rematch" + (offer->rated ? "" : ", not rated") +
                    ". Type r to accept, or decline.");
    } else if (event.is<RematchOff>() || event.is<Welcome>()) {
        if (const auto name = std::exchange(rematch_offer, std::nullopt)) {
            view().tell(*name + " no longer offers a rematch.");
        }
    }
}

void DialogContext::note_all_events() {
    while (const auto event = session().take_event()) {
        note(*event);
    }
}

void DialogContext::show_ratings(const State& state) const {
    if (!view().is_full_screen()) {
        return;
    }
    std::array<std::string, 2> ratings;
    for (int seat = 0; seat < (is_remote(state.opponent) ? 2 : 1); ++seat) {
        const auto leaderboard = session().ask_once(request::Leaderboard{state.settings.variant,
                                                                         state.settings.size,
                                                                         state.settings.win,
                                                                         state.players[seat].name,
                                                                         {.limit = 1}});
        if (leaderboard) {
            ratings[seat] = leaderboard->own
                                ? rating_text(leaderboard->own->rating, leaderboard->own->provisional)
                                : "newcomer";
        }
    }
    view().set_ratings(ratings);
}

void DialogContext::recognise_server() {
    const auto saving = [this](const auto& save) { try_to_save(save); };
    const auto& visit = console.visit();
    server = visit ? recognise_for_visitor(session().peer(), KnownKeys(visit->keys_folder), keyring, saving)
                   : recognise(session().peer(), KnownKeys::of_this_computer(), keyring, saving);
}

void DialogContext::save_identity() {
    if (!identity.token.empty()) {
        try_to_save([this] { keyring.save(identity); });
    }
}

void DialogContext::try_to_save(const std::function<void()>& save) try {
    save();
} catch (const std::runtime_error& failure) {
    if (!std::exchange(has_warned_of_files, true)) {
        view().tell("Warning: " + printable(failure.what()) +
                    ". You can play, but this computer won't remember it.");
    }
}

}  // namespace ttt::client
