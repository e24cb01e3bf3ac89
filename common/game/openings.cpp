#include "common/game/openings.hpp"

namespace ttt {

std::optional<Problem> objection_to(const Openings& openings, const Settings& settings) {
    std::ptrdiff_t moves = 0;
    for (int number = 1; const Opening& opening : openings) {
        moves += std::ssize(opening);
        if (std::ssize(opening) > max_opening_moves || moves > max_moves_in_all_openings ||
            number > max_moves_in_all_openings) {
            return Problem{"An opening has 12 moves at most, and all of them together 300."};
        }
        const auto game = Game(settings).after(opening);
        if (!game || game->outcome()) {
            return Problem{"Opening " + std::to_string(number) +
                           (game
                                ? " finishes the game."
                                : " has a move that is off the board, taken, not allowed or after the end.")};
        }
        ++number;
    }
    return std::nullopt;
}

const Opening& opening_of_round(const Openings& openings, int round) {
    static const Opening none;
    return openings.empty() ? none : openings[((round - 1) / 2) % openings.size()];
}

}  // namespace ttt
