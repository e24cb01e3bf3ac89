#include "server/ai/ultimate/bit_board.hpp"

#include "common/game/variants/ultimate.hpp"

namespace ttt::ultimate {

Move Move::at(Position cell) {
    const auto index = [](Position at) { return static_cast<std::uint8_t>((3 * at.row) + at.col); };
    return {index(small_board_of(cell)), index(place_of(cell))};
}

Position Move::cell() const {
    return cell_at({board / 3, board % 3}, {place / 3, place % 3});
}

BitBoard::BitBoard(const Game& game) : counts_boards_(game.traits().counts_small_boards) {
    for (const Position cell : game.moves()) {
        play(Move::at(cell));
    }
}

std::vector<Move> BitBoard::moves() const {
    std::vector<Move> moves;
    for_each_move([&](Move move) { moves.push_back(move); });
    return moves;
}

}  // namespace ttt::ultimate
