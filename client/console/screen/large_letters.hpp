#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

// Letters that can be read from the back of a room. They cover commands, hosts' names and codes.
namespace ttt::client {

// A character as two pixels: add 1 for the upper, and 2 for the lower.
inline constexpr std::array half_blocks{" ", "▀", "▄", "█"};

// The lines that show the text, all of one width. At scale 1 there are five, drawn in half blocks.
std::vector<std::string> in_large_letters(std::string_view text, int scale);

}  // namespace ttt::client
