#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "common/game/symbol.hpp"

namespace ttt {

// A player's totals, in counted rounds.
struct Player {
    std::string name;
    std::optional<Symbol> symbol;  // held in their last game; none before the first
    std::int64_t wins = 0;
    std::int64_t losses = 0;
    std::int64_t ties = 0;

    bool operator==(const Player&) const = default;
};

}  // namespace ttt
