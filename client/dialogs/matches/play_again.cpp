#include "client/dialogs/matches/play_again.hpp"

#include "client/pages/sentences.hpp"
#include "common/name.hpp"

namespace ttt::client {
namespace {

// Where the computer stood among the strengths. `easy` is below them all, and so is `medium` on a large board
// without small ones, where it plays at random until it must block.
int step_of(const Settings& settings) {
    constexpr int of_medium = 3;
    const bool is_large = settings.size > 4 && !settings.traits().has_small_boards;
    const int below_hard = settings.level == Level::medium && !is_large ? of_medium : 0;
    return settings.strength.value_or(settings.level == Level::hard ? max_strength : below_hard);
}

}  // namespace

request::Play with_other_starter(const State& state, const std::optional<Openings>& openings) {
    request::Play play{Opponent::guest, requested_from(state.settings),
                       guests_own_name(state.players[1].name), openings};
    play.settings.second = !state.settings.second;
    return play;
}

std::optional<request::Play> next_step_after(const State& state, const std::optional<Openings>& openings) {
    const auto winner = state.match_result.value_or(called_off).winner;
    if (!state.settings.level || !is_local(state) || !winner) {
        return std::nullopt;
    }
    const int step = step_of(state.settings);
    const bool has_won = winner == state.players[0].symbol;
    const int strength =
        has_won || (step == 0 && state.settings.level == Level::medium) ? step + 1 : step - 1;
    request::Play play{
        .opponent = Opponent::computer, .settings = requested_from(state.settings), .openings = openings};
    play.settings.strength = strength;
    return validate_strength(strength) ? std::nullopt : std::optional(play);
}

}  // namespace ttt::client
