#pragma once

#include <cstdint>

#include "common/game/board.hpp"

namespace ttt {

struct Key {
    enum class Kind : std::uint8_t {
        byte,
        enter,
        erase,
        erase_line,
        escape,
        end_of_input,
        up,
        down,
        left,
        right,
        end,
        click
    };

    Kind kind = Kind::byte;
    char byte = 0;  // of UTF-8 text
    Position at;    // of a click
};

}  // namespace ttt
