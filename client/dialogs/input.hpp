#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/pages/screens.hpp"
#include "common/expected.hpp"

// What typed lines mean.
namespace ttt {

enum class MatchCommand : std::uint8_t { help, resign, quit, hint, say, mute, unmute };

template <>
inline constexpr auto enum_names<MatchCommand> =
    spelled("help", "resign", "quit", "hint", "say", "mute", "unmute");

// Only `say` has anything after it.
std::optional<MatchCommand> parse_command(std::string_view line);
std::string chat_text(std::string_view say_line);

bool is_yes(std::string_view line);

// One number, or two with spaces or a comma between them. The results count from 0.
Expected<std::vector<int>> parse_coordinates(std::string_view line, int size, int origin);

// The entry with that number or word, or the only one shown whose word begins so.
const MenuEntry* find_entry(const std::vector<MenuEntry>& entries, std::string_view line);

}  // namespace ttt
