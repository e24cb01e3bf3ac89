#pragma once

#include <string>
#include <string_view>
#include <vector>

// Text as a terminal shows it.
namespace ttt::client {

// The longest start or end of the text that takes no more than `width` columns.
std::string_view head_of(std::string_view text, int width);
std::string_view tail_of(std::string_view text, int width);

// Lines are broken at spaces where there are any.
std::vector<std::string> wrapped(std::string_view text, int width);

// Removes the last visible character, with its accents.
std::string_view without_last_character(std::string_view text);

// The character includes its accents.
std::string_view first_character(std::string_view text);
std::string_view first_code_point(std::string_view text);

std::string repeated(std::string_view text, int count);

}  // namespace ttt::client
