#include "client/console/dialogs/history/typed_move.hpp"

#include "client/shared/pages/variants.hpp"

namespace ttt::client {

std::optional<Position> typed_move(Console& console, const MatchScreen& screen, const Game& game,
                                   const std::string& line) {
    const auto numbers = parse_coordinates(line, game.settings().size, console.wording().origin);
    if (!numbers || numbers->size() != 2) {
        console.view().tell("Type a cell of the board, such as " + screen.cell_names().short_name({1, 2}) +
                            ".");
        return std::nullopt;
    }
    const Position cell{numbers->front(), numbers->back()};
    if (game.validate(cell)) {
        console.view().tell(why_not_at(screen.state, cell).value_or("That cell is taken."));
        return std::nullopt;
    }
    return cell;
}

}  // namespace ttt::client
