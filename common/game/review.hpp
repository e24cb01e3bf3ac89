#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/game/board.hpp"

namespace ttt {

// The best that a player can make of a position against perfect play.
enum class Prospect : std::uint8_t { loss, tie, win };

template <>
inline constexpr auto enum_names<Prospect> = spelled("loss", "tie", "win");

// How a move worsened its maker's prospect. A prospect that analysis hasn't proved is left empty.
struct Mistake {
    std::optional<Prospect> before;
    std::optional<Prospect> after;
    std::vector<Position> better;

    bool operator==(const Mistake&) const = default;
};

struct MoveReview {
    std::optional<bool> blunder;  // empty where it isn't known
    std::optional<Mistake> mistake;

    bool operator==(const MoveReview&) const = default;
};

}  // namespace ttt
