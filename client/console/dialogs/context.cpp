#include "client/console/dialogs/context.hpp"

#include "client/shared/pages/sentences.hpp"

namespace ttt::client {

void DialogContext::show_summary(const State& state) const {
    if (const auto summary = session().ask_once(request::Summary{state.match})) {
        view().show(*summary, state);
    }
}

void DialogContext::show_ratings(const State& state) const {
    if (!is_remote(state.opponent)) {
        return;
    }
    view().show_ratings([&] {
        std::array<std::string, 2> ratings;
        for (const int seat : {0, 1}) {
            const auto leaderboard = session().ask_once(request::Leaderboard{state.settings.variant,
                                                                             state.settings.size,
                                                                             state.settings.win,
                                                                             state.players[seat].name,
                                                                             {.limit = 1}});
            if (leaderboard && leaderboard->own) {
                ratings[seat] = rating_text(leaderboard->own->rating, leaderboard->own->provisional);
            }
        }
        return ratings;
    });
}

}  // namespace ttt::client
