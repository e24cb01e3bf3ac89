#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "common/game/board.hpp"

namespace ttt::client {

struct Key {
    enum class Kind : std::uint8_t {
        byte,
        enter,
        escape,
        end_of_input,
        erase,
        erase_ahead,
        erase_word,
        erase_line,
        up,
        down,
        left,
        right,
        home,
        end,
        page_up,
        page_down,
        paste_begins,
        paste_ends,
        click
    };

    Kind kind = Kind::byte;
    char byte = 0;  // of UTF-8 text
    Position at;    // of a click
};

inline constexpr int escape_delay_ms = 50;

// These ask a terminal to mark where a paste begins and ends, and to stop doing so.
inline constexpr const char* mark_pastes = "\x1b[?2004h";
inline constexpr const char* stop_marking_pastes = "\x1b[?2004l";

// The key that begins with this byte. `next_byte` is negative when no more have come. Nothing for a key that
// has no use here; no part of its sequence is taken for typing.
std::optional<Key> decode_key(int byte, const std::function<int()>& next_byte);

}  // namespace ttt::client
