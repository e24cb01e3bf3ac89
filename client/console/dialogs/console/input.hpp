#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/shared/pages/notation.hpp"
#include "client/shared/pages/screens.hpp"

// What typed lines mean.
namespace ttt::client {

// The words that mean the same at any question, unless it has an entry of that name or takes any text.
enum class Command : std::uint8_t {
    help,
    quit,
    cancel,
    say,
    mute,
    unmute,
    resign,
    hint,
    draw,
    decline,
    undo,
    pause,
    moves
};

constexpr auto spellings(Command /*tag*/) {
    return spelled("help", "quit", "cancel", "say", "mute", "unmute", "resign", "hint", "draw", "decline",
                   "undo", "pause", "moves");
}

// Only `say` has anything after it. `?` is `help`, and `back` and `stop` are `cancel`.
std::optional<Command> parse_command(std::string_view line);
std::string chat_text(std::string_view say_line);

bool is_yes(std::string_view line);

// The entry with that number or word, or the only one shown whose word begins so.
const MenuEntry* find_entry(const std::vector<MenuEntry>& entries, std::string_view line);

}  // namespace ttt::client
