#include "client/console/dialogs/context.hpp"

#include <utility>

#include "client/console/dialogs/console/questions.hpp"
#include "client/shared/identity/trust.hpp"
#include "client/shared/pages/listings.hpp"
#include "client/shared/pages/sentences.hpp"
#include "common/text.hpp"

namespace ttt::client {

void DialogContext::show_summary(const State& state) const {
    if (const auto summary = session().ask_once(request::Summary{state.match})) {
        for (const std::string& line : summary_lines(*summary, state)) {
            view().tell(line);
        }
        show_ratings(state);
    }
}

void DialogContext::show_ratings(const State& state) const {
    view().show_ratings([&] {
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
        return ratings;
    });
}

}  // namespace ttt::client
