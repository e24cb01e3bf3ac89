#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/error.hpp"
#include "common/game/openings.hpp"

// How cells, openings and clocks are written and typed. `origin` is the number of the first row and column.
namespace ttt::client {

// Trimmed, in lower case, and with full-width forms as ASCII.
std::string plain_form(std::string_view line);

// The first word, and the trimmed rest.
std::pair<std::string, std::string> split_word(std::string_view line);

constexpr bool has_column_letters(int size) {
    return size >= 7;
}

constexpr char column_letter(int col) {
    return static_cast<char>('a' + col);
}

// "h8" where columns have letters, and else "2,3"
std::string cell_name(Position cell, int size, int origin);

// Whether marks are drawn as stones on a grid.
inline bool has_stones(const Settings& settings) {
    return has_column_letters(settings.size) && !settings.traits().has_small_boards;
}

// Plain mode spells things out, for listeners and scripts. The full screen is brief: it names each cell in
// one way, and leaves it to its bottom line to say which keys there are.
struct Wording {
    int origin = 1;
    bool is_full_screen = false;

    // Keeps the advice on what to type only for plain mode.
    std::string advice(std::string text) const { return is_full_screen ? "" : std::move(text); }
};

// On the full screen, all names are "h8" on a board of stones, and "2,3" on any other.
struct CellNames {
    Settings settings;
    Wording wording;

    std::string short_name(Position cell) const;   // "h8" on a board of stones, and else "2,3"
    std::string in_note(Position cell) const;      // "8,8"
    std::string in_sentence(Position cell) const;  // "row 8, column 8"
    std::string tag(Position cell) const;          // " (h8)" to follow those two, or nothing

    // Writes an opening in the form that `parse_opening` reads.
    std::string list(const Opening& opening) const;
    std::string example_opening() const;
};

// One number; or a row and a column, with spaces or a comma between them or as "h8". The results count from
// 0.
Expected<std::vector<int>> parse_coordinates(std::string_view line, int size, int origin);

// Accepts a variant's name in the protocol; misere may have its accent.
std::optional<Variant> parse_variant(std::string_view word);

// Cells with spaces between them, such as "2,2 1,1" or "h8 i9".
Expected<Opening> parse_opening(std::string_view line, const Settings& settings, int origin,
                                int longest = max_opening_moves);

// "3+2" is minutes for a round and seconds added for a move, "30/move" is seconds for each move, and "none"
// is neither. Gives `requested` with that clock.
Expected<RequestedSettings> with_clock(RequestedSettings requested, std::string_view line);

// "3+2", "0.5+0"
std::string clock_name(int clock_ms, int increment_ms);

}  // namespace ttt::client
