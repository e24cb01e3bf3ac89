#pragma once

#include "client/shared/pages/screens.hpp"
#include "protocol/tournament.hpp"

// Puts tournaments into tables, words and screens.
namespace ttt::client {

inline constexpr int page_width = 80;  // of what is printed

std::string points_text(double points);

// "Swiss", "30-minute arena"
std::string format_name(const TournamentOptions& options);

// "1-0", "0.5-0.5 (judged)", "playing"
std::string result_text(const PairingEntry& pairing);

// The table includes the asker's own row, even if that is further down.
TextTable standings_table(const Tournament& tournament);

TextTable pairings_table(const std::vector<PairingEntry>& pairings, bool has_ended);

// Whether the tournament is small enough for a crosstable or a bracket, which need every pairing.
bool has_grid(const TournamentEntry& about);
std::optional<Chart> grid_of(const Tournament& tournament, const std::vector<PairingEntry>& pairings);
TextTable bracket(const Tournament& tournament, const std::vector<PairingEntry>& pairings);

// "2: Friday 2025-03-14"
std::string evening_text(const Series& series, std::size_t index);
TextTable series_table(const Series& series);

// A table that is wider than a page is added in parts, which all begin with its first columns.
void add_in_parts(Page& page, const TextTable& table, std::size_t repeated_columns);

inline bool is_in_play(const PairingEntry& pairing) {
    return pairing.match && !pairing.points;
}

// Whether someone who enters now can still be paired.
bool takes_entries(const Tournament& tournament);

// "Friday, stage 2 of 4"
std::string stage_title(const TournamentEntry& about);

// "Bo 1-0 Cy"
std::string pairing_text(const PairingEntry& pairing);

// "Bo beats Cy as the higher seed.", for each of a knockout's pairings whose points don't say who does.
std::vector<std::string> advance_lines(const std::vector<PairingEntry>& pairings);

// `elapsed` is the time since the tournament was received.
Page tournament_page(const Tournament& tournament, const std::vector<PairingEntry>& pairings,
                     Duration elapsed, const Wording& wording, bool is_for_organiser = false);

// What an entrant agrees to.
Page terms_page(const Tournament& tournament, const Wording& wording);

// The title, the date and how far it has come.
Page summary_page(const Tournament& tournament);
Page series_page(const Series& series);
Page standings_page(const Tournament& tournament);
Page pairings_page(const Pairings& pairings, bool has_ended);
Page tournaments_page(const Tournaments& list);

// The caller adds the boards, the invitation and the series. `tournament` must have all its standings.
TournamentScreen tournament_screen(const Tournament& tournament, const std::vector<PairingEntry>& pairings,
                                   Instant now, bool is_full_screen = false);

}  // namespace ttt::client
