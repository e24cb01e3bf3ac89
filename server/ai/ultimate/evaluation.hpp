#pragma once

#include "server/ai/ultimate/bit_board.hpp"

namespace ttt::ultimate {

// Each player's chance of winning each small board, and from those an estimate of the whole game.
class Evaluation {
public:
    static constexpr int limit = 10'000;

    explicit Evaluation(const BitBoard& position);

    // After a move on that small board.
    void update(const BitBoard& position, int board);

    // For the mover, within `limit` either way.
    int estimate(const BitBoard& position) const;

private:
    // Both players' figures lie side by side, so that the compiler can work on them together.
    std::array<std::array<float, 2>, 9> chances_{};
};

}  // namespace ttt::ultimate
