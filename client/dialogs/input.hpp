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

inline constexpr std::size_t token_length = 20;

// A token as it is shown, such as 7KQM-2XW9-D4FA-HH3N-B8RT.
std::string recovery_code_of(std::string_view token);

// Takes a recovery code in any letter case, with or without dashes, or else a bot's token as it is.
Expected<std::string> parse_recovery_code(std::string_view line);

}  // namespace ttt
