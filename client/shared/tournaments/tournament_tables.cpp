#include <algorithm>
#include <bit>
#include <numeric>

#include <fmt/format.h>

#include "client/shared/pages/listings.hpp"
#include "client/shared/tournaments/crosstable.hpp"
#include "client/shared/tournaments/tournament_pages.hpp"

namespace ttt::client {
namespace {

constexpr int largest_grid = 64;

std::string row_name(const TournamentStanding& standing) {
    return standing.name + (standing.withdrawn ? " (left)" : "");
}

// Returns 0 if that side has no entrant.
int entrant_of(const PairingEntry& pairing, int side) {
    return pairing.entrants[side].value_or(0);
}

// A place in a bracket. It has no name while it is undecided, and a bye has no entrant.
struct Slot {
    std::string name;
    int entrant = 0;
};

// Returns the winner of a knockout's duel, if decided. The ranks show the winner even when the points don't.
Slot winner_of(const Tournament& tournament, const Slot& one, const Slot& other) {
    const auto rank_of = [&](const Slot& slot) {
        const auto found =
            std::ranges::find(tournament.standings, slot.entrant, &TournamentStanding::entrant);
        return found == tournament.standings.end() ? largest_grid + 1 : found->rank;
    };
    if (one.name.empty() || other.name.empty() || rank_of(one) == rank_of(other)) {
        return {};
    }
    return rank_of(one) < rank_of(other) ? one : other;
}

std::string stage_heading(int stage, std::size_t players) {
    if (players > 2) {
        return fmt::format("Stage {}", stage);
    }
    return players == 2 ? "Final" : "Winner";
}

}  // namespace

TextTable bracket(const Tournament& tournament, const std::vector<PairingEntry>& pairings) {
    std::vector<Slot> slots;
    for (const PairingEntry& pairing : pairings) {
        if (pairing.stage == 1 && std::ranges::count(slots, entrant_of(pairing, 0), &Slot::entrant) == 0) {
            slots.push_back({pairing.players[0].value_or(""), entrant_of(pairing, 0)});
            slots.push_back({pairing.players[1].value_or("(bye)"), entrant_of(pairing, 1)});
        }
    }
    slots.resize(std::bit_ceil(slots.size()));

    TextTable table{{}, std::vector<std::vector<std::string>>(slots.size())};
    for (int stage = 1; !slots.empty(); ++stage) {
        const std::size_t span = table.rows.size() / slots.size();
        table.columns.push_back({stage_heading(stage, slots.size()), true});
        for (auto& row : table.rows) {
            row.emplace_back();
        }
        std::vector<Slot> winners;
        for (std::size_t index = 0; index < slots.size(); ++index) {
            const char* joint = index % 2 == 0 ? " \\" : " /";
            table.rows[(index * span) + ((span - 1) / 2)].back() =
                (slots[index].name.empty() ? "..." : slots[index].name) + (slots.size() > 1 ? joint : "");
            if (index % 2 == 1) {
                winners.push_back(winner_of(tournament, slots[index - 1], slots[index]));
            }
        }
        slots = std::move(winners);
    }
    return table;
}

std::string points_text(double points) {
    return fmt::format("{:g}", std::round(points * 100) / 100);
}

std::string result_text(const PairingEntry& pairing) {
    if (!pairing.points) {
        return pairing.match ? "playing" : "waiting";
    }
    if (!pairing.players[1]) {
        return points_text((*pairing.points)[0]);
    }
    const char* remark = pairing.forfeit ? " (forfeit)" : "";
    return fmt::format("{}-{}{}", points_text((*pairing.points)[0]), points_text((*pairing.points)[1]),
                       pairing.judged ? " (judged)" : remark);
}

TextTable standings_table(const Tournament& tournament) {
    std::vector<TournamentStanding> standings = tournament.standings;
    if (tournament.own && std::ranges::count(standings, *tournament.own) == 0) {
        standings.push_back(*tournament.own);
    }
    TextTable table{
        {{"Rank", true}, {"Name"}, {"Points", true}, {"Buchholz", true}, {"S-Berger", true}, {"Seed", true}}};
    for (const TournamentStanding& standing : standings) {
        table.rows.push_back({std::to_string(standing.rank), row_name(standing), points_text(standing.points),
                              points_text(standing.buchholz), points_text(standing.sonneborn_berger),
                              std::to_string(standing.seed.value_or(0))});
    }
    // Only the columns that decide the order are shown.
    const Format format = tournament.about.options.format;
    const bool is_open = tournament.about.stage == 0;
    const std::array is_shown{!is_open,
                              true,
                              !is_open && format != Format::knockout,
                              !is_open && format == Format::swiss,
                              !is_open && format != Format::knockout,
                              !is_open && format == Format::knockout};
    for (std::size_t column = is_shown.size(); column-- > 0;) {
        if (!is_shown[column]) {
            table.drop_column(column);
        }
    }
    return table;
}

TextTable pairings_table(const std::vector<PairingEntry>& pairings, bool has_ended) {
    TextTable table{{{"#", true}, {"Stage", true}, {"Player 1"}, {"Player 2"}, {"Result"}}};
    for (const PairingEntry& pairing : pairings) {
        table.rows.push_back({std::to_string(pairing.number), std::to_string(pairing.stage),
                              pairing.players[0].value_or(""), pairing.players[1].value_or("(bye)"),
                              has_ended && !pairing.points ? "not counted" : result_text(pairing)});
    }
    return table;
}

bool has_grid(const TournamentEntry& about) {
    return about.stage > 0 && about.stage <= max_stages && about.entrant_count <= largest_grid &&
           about.options.format != Format::arena;
}

std::optional<Chart> grid_of(const Tournament& tournament, const std::vector<PairingEntry>& pairings) {
    if (!has_grid(tournament.about) || tournament.standings.size() > largest_grid) {
        return std::nullopt;
    }
    return tournament.about.options.format == Format::knockout
               ? Chart{bracket(tournament, pairings)}
               : crosstable_chart(tournament, Crosstable(tournament, pairings));
}

std::string evening_text(const Series& series, std::size_t index) {
    const SeriesEvening& evening = series.evenings.at(index);
    const std::string date = local_date(evening.started_at);
    return fmt::format("{}: {}{}", index + 1, evening.title, date.empty() ? "" : " " + date);
}

TextTable series_table(const Series& series) {
    TextTable table{{{"Rank", true}, {"Name"}, {"Points", true}, {"Events", true}}};
    for (std::size_t evening = 1; evening <= series.evenings.size(); ++evening) {
        table.columns.push_back({std::to_string(evening), true});
    }
    for (const SeriesStanding& standing : series.standings) {
        std::vector<std::string> row{std::to_string(standing.rank), standing.name,
                                     points_text(standing.points), std::to_string(standing.events)};
        for (const std::optional<double> points : standing.evenings) {
            row.push_back(points ? points_text(*points) : ".");
        }
        row.resize(table.columns.size());
        table.rows.push_back(std::move(row));
    }
    return table;
}

void add_in_parts(Page& page, const TextTable& table, std::size_t repeated_columns) {
    const std::vector<int> widths = table.widths();
    const auto cells_of = [&](const auto& cells, std::size_t first, std::size_t last) {
        std::vector kept(cells.begin(), cells.begin() + static_cast<std::ptrdiff_t>(repeated_columns));
        kept.insert(kept.end(), cells.begin() + static_cast<std::ptrdiff_t>(first),
                    cells.begin() + static_cast<std::ptrdiff_t>(last));
        return kept;
    };
    const auto fits = [&](std::size_t first, std::size_t last) {
        const std::vector<int> kept = cells_of(widths, first, last);
        return std::accumulate(kept.begin(), kept.end(), TextTable::column_gap * (std::ssize(kept) - 1)) <=
               page_width;
    };
    std::size_t first = repeated_columns;
    do {
        std::size_t last = std::min(first + 1, widths.size());
        while (last < widths.size() && fits(first, last + 1)) {
            ++last;
        }
        TextTable part{cells_of(table.columns, first, last)};
        for (const std::vector<std::string>& row : table.rows) {
            part.rows.push_back(cells_of(row, first, last));
        }
        page.blocks.insert(page.blocks.end(), {"", std::move(part)});
        first = last;
    } while (first < widths.size());
}

}  // namespace ttt::client
