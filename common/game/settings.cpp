#include "common/game/settings.hpp"

#include <algorithm>

#include "common/game/board.hpp"

namespace ttt {

std::optional<Problem> objection_to(const Settings& settings) {
    if (settings.rounds < 1 || settings.rounds > max_rounds) {
        return Problem{"A match has 1 to 99 rounds."};
    }
    if (settings.size < Board::min_size || settings.size > Board::max_size) {
        return Problem{"A board's size is from 3 to 15."};
    }
    if (settings.win < Board::min_win || settings.win > std::min(settings.size, Board::max_win)) {
        return Problem{"It takes 3 to 5 in a row to win, and no more than the board's size."};
    }
    if (settings.move_seconds < 0 || settings.move_seconds > max_move_seconds) {
        return Problem{"The time for a move is 1 to 3600 seconds, or 0 for no clock."};
    }
    return std::nullopt;
}

Expected<Settings> settings_for(Opponent opponent, const RequestedSettings& requested) {
    constexpr int stranger_move_seconds = 120;
    const int size = requested.size.value_or(3);
    Settings settings{
        .rounds = requested.rounds.value_or(1),
        .size = size,
        .win = requested.win.value_or(default_win(size)),
        .early_tie = requested.early_tie.value_or(true),
        .move_seconds =
            requested.move_seconds.value_or(opponent == Opponent::anyone ? stranger_move_seconds : 0),
    };
    if (auto objection = objection_to(settings)) {
        return std::move(*objection);
    }
    if (opponent == Opponent::computer) {
        settings.level = requested.level.value_or(default_level);
    }
    if (!is_remote(opponent)) {
        settings.move_seconds = 0;
    }
    return settings;
}

}  // namespace ttt
