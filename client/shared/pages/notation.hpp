#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/error.hpp"
#include "common/game/openings.hpp"

// How cells, openings and clocks are written and typed. `origin` is the number of the first row and column.
namespace ttt::client {

// Trimmed, in lower case, and with full-width forms as ASCII.
std::string plain_form(std::string_view line);

constexpr bool has_column_letters(int size) {
    return size >= 7;
}

constexpr char column_letter(int col) {
    return static_cast<char>('a' + col);
}

// "h8" where columns have letters, and else "2,3"
std::string cell_name(Position cell, int size, int origin);

// Writes an opening in the form that `parse_opening` reads.
std::string opening_text(const Opening& opening, int size, int origin);

// " (h8)" where columns have letters, and else nothing
std::string lettered_tag(Position cell, int size, int origin);

// One number; or a row and a column, with spaces or a comma between them or as "h8". The results count from
// 0.
Expected<std::vector<int>> parse_coordinates(std::string_view line, int size, int origin);

// Accepts a variant's name in the protocol; misere may have its accent.
std::optional<Variant> parse_variant(std::string_view word);

// Cells with spaces between them, such as "2,2 1,1" or "h8 i9".
Expected<Opening> parse_opening(std::string_view line, const Settings& settings, int origin);

// "3+2" is minutes for a round and seconds added for a move, "30/move" is seconds for each move, and "none"
// is neither. Gives `requested` with that clock.
Expected<RequestedSettings> with_clock(RequestedSettings requested, std::string_view line);

// "3+2", "0.5+0"
std::string clock_name(int clock_ms, int increment_ms);

}  // namespace ttt::client
