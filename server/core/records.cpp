#include "server/core/records.hpp"

namespace ttt {

std::optional<Game> StoredMatch::game(int round) const {
    const auto& [moves, ending] = rounds.at(round - 1);
    auto game = setup.new_game(round).after(moves);
    if (game && !game->outcome() && ending && is_cut_short(ending->reason)) {
        game->cut_short(*ending);
    }
    return game && game->outcome() == ending ? game : std::nullopt;
}

}  // namespace ttt
