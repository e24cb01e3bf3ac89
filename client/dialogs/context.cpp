#include "client/dialogs/context.hpp"

#include <utility>

#include "client/pages/sentences.hpp"
#include "common/text.hpp"

namespace ttt {

void DialogContext::hear(const Chat& chat) const {
    if (!is_muted) {
        view().show(chat);
    }
}

void DialogContext::set_muted(bool muted) {
    is_muted = muted;
    view().tell(muted ? "Chat is hidden. Type unmute to see it again." : "Chat is shown.");
}

void DialogContext::note(const Message& event) {
    if (const auto* offer = std::get_if<RematchOffer>(&event)) {
        rematch_offer = offer->name;
        view().tell(offer->name + " offers a rematch. Type r to accept.");
    } else if (std::holds_alternative<RematchOff>(event) || std::holds_alternative<Welcome>(event)) {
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
        const auto leaderboard = session().ask_once<Leaderboard>(request::Leaderboard{
            state.settings.size, state.settings.win, state.players[seat].name, {.limit = 1}});
        if (leaderboard) {
            ratings[seat] = leaderboard->own
                                ? rating_text(leaderboard->own->rating, leaderboard->own->provisional)
                                : "unrated";
        }
    }
    view().set_ratings(ratings);
}

void DialogContext::try_to_save(const std::function<void()>& save) try {
    save();
} catch (const std::runtime_error& failure) {
    if (!std::exchange(has_warned_of_files, true)) {
        view().tell("Warning: " + printable(failure.what()) +
                    ". You can play, but this computer won't remember it.");
    }
}

}  // namespace ttt
