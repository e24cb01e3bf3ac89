#pragma once

#include <cstdint>
#include <vector>

#include "common/game/board.hpp"

// A stored move is one byte: 16 * row + column.
namespace ttt {

inline std::vector<std::uint8_t> packed(const std::vector<Position>& moves) {
    std::vector<std::uint8_t> bytes;
    bytes.reserve(moves.size());
    for (const Position cell : moves) {
        bytes.push_back(static_cast<std::uint8_t>((cell.row * 16) + cell.col));
    }
    return bytes;
}

inline std::vector<Position> unpacked(const std::vector<std::uint8_t>& bytes) {
    std::vector<Position> moves;
    moves.reserve(bytes.size());
    for (const std::uint8_t byte : bytes) {
        moves.push_back({byte / 16, byte % 16});
    }
    return moves;
}

}  // namespace ttt
