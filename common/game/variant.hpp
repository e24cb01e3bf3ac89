#pragma once

#include <optional>
#include <vector>

#include "common/game/game.hpp"

namespace ttt {

// The rules in which one kind of game differs from another. It keeps no state: the game has all of that.
class Variant {
public:
    virtual ~Variant() = default;

    // How the game's last move has ended it, if it has.
    virtual std::optional<Outcome> outcome(const Game& game) const = 0;

    // For a game that a line has just ended.
    virtual std::vector<Position> line(const Game& game) const = 0;
};

const Variant& classic_variant();

}  // namespace ttt
