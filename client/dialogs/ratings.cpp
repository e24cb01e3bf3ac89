#include "client/dialogs/ratings.hpp"

#include "client/pages/sentences.hpp"

namespace ttt {

void show_ratings(Session& session, const State& state) {
    if (!session.view().is_full_screen()) {
        return;
    }
    std::array<std::string, 2> ratings;
    for (int seat = 0; seat < (is_remote(state.opponent) ? 2 : 1); ++seat) {
        const auto leaderboard = session.ask_once<Leaderboard>(request::Leaderboard{
            state.settings.size, state.settings.win, state.players[seat].name, {.limit = 1}});
        if (leaderboard) {
            ratings[seat] = leaderboard->own
                                ? rating_text(leaderboard->own->rating, leaderboard->own->provisional)
                                : "unrated";
        }
    }
    session.view().set_ratings(ratings);
}

}  // namespace ttt
