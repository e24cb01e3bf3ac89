#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include <fmt/format.h>

#include "client/shared/pages/tournament_pages.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

constexpr int largest_grid = 64;

std::string points_text(double points) {
    return fmt::format("{:g}", std::round(points * 100) / 100);
}

std::string row_name(const TournamentStanding& standing) {
    return standing.name + (standing.withdrawn ? " (left)" : "");
}

// A name's first three code points. The computer gets those of its level, or such as "s3" for a strength.
std::string short_name(std::string_view name) {
    if (name.find("(strength ") != std::string_view::npos) {
        return {'s', name[name.size() - 2]};
    }
    name.remove_prefix(name.find('(') == std::string_view::npos ? 0 : name.find('(') + 1);
    return first_code_points(name, 3);
}

// What stands for each player in the cells: a short name, or their row's number if those aren't all
// different.
struct Labels {
    std::map<int, std::string> by_entrant;
    bool are_numbers = false;

    explicit Labels(const std::vector<TournamentStanding>& standings) {
        std::set<std::string> short_names;
        for (const TournamentStanding& standing : standings) {
            short_names.insert(short_name(standing.name));
        }
        are_numbers = short_names.size() < standings.size();
        for (int row = 0; const TournamentStanding& standing : standings) {
            by_entrant[standing.entrant] =
                are_numbers ? fmt::format("#{}", ++row) : short_name(standing.name);
        }
    }

    std::string of(int entrant) const { return by_entrant.contains(entrant) ? by_entrant.at(entrant) : "?"; }
};

// Returns 0 if that side has no entrant.
int entrant_of(const PairingEntry& pairing, int side) {
    return pairing.entrants[side].value_or(0);
}

std::optional<int> side_of(const PairingEntry& pairing, int entrant) {
    if (pairing.entrants[0] == entrant) {
        return 0;
    }
    return pairing.entrants[1] == entrant ? std::optional(1) : std::nullopt;
}

// "+Bo" for a win against Bo, "-Bo" for a loss and "=Bo" for a tie.
std::string stage_cell(const PairingEntry& pairing, int side, const Labels& labels) {
    if (!pairing.players[1]) {
        return "bye";
    }
    char sign = ' ';
    if (const auto& points = pairing.points) {
        const double own = (*points)[side];
        const double opposing = (*points)[1 - side];
        sign = own > opposing ? '+' : '-';
        sign = own == opposing && own > 0 ? '=' : sign;
    }
    return sign + labels.of(entrant_of(pairing, 1 - side));
}

// A cell for each opponent, in the order of the standings.
std::vector<std::string> opponent_cells(int entrant, const std::vector<TournamentStanding>& standings,
                                        const std::vector<PairingEntry>& pairings) {
    std::map<int, std::string> against{{entrant, "x"}};
    for (const PairingEntry& pairing : pairings) {
        if (const auto side = side_of(pairing, entrant)) {
            against[entrant_of(pairing, 1 - *side)] =
                pairing.points ? points_text((*pairing.points)[*side]) : "?";
        }
    }
    std::vector<std::string> cells;
    cells.reserve(standings.size());
    for (const TournamentStanding& opponent : standings) {
        cells.push_back(against.try_emplace(opponent.entrant, ".").first->second);
    }
    return cells;
}

std::vector<std::string> stage_cells(int entrant, int stages, const std::vector<PairingEntry>& pairings,
                                     const Labels& labels) {
    std::vector<std::string> cells(stages);
    for (const PairingEntry& pairing : pairings) {
        if (const auto side = side_of(pairing, entrant);
            side && pairing.stage >= 1 && pairing.stage <= stages) {
            cells[pairing.stage - 1] = stage_cell(pairing, *side, labels);
        }
    }
    return cells;
}

// A round robin has a column for each opponent, and a Swiss one for each stage.
TextTable crosstable(const Tournament& tournament, const std::vector<PairingEntry>& pairings) {
    const std::vector<TournamentStanding>& standings = tournament.standings;
    const bool is_by_opponent = tournament.about.options.format == Format::round_robin;
    TextTable table{{{"Rank", true}, {"Name"}, {"Points", true}}};
    const Labels labels(standings);
    for (std::size_t index = 0; index < (is_by_opponent ? standings.size() : tournament.about.stage);
         ++index) {
        table.columns.push_back(
            {is_by_opponent ? labels.of(standings[index].entrant) : fmt::format(" {}", index + 1),
             is_by_opponent});
    }
    for (const TournamentStanding& standing : standings) {
        std::vector<std::string> row{
            std::to_string(standing.rank),
            (labels.are_numbers ? labels.of(standing.entrant) + ' ' : "") + row_name(standing),
            points_text(standing.points)};
        std::ranges::move(is_by_opponent
                              ? opponent_cells(standing.entrant, standings, pairings)
                              : stage_cells(standing.entrant, tournament.about.stage, pairings, labels),
                          std::back_inserter(row));
        table.rows.push_back(std::move(row));
    }
    return table;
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

}  // namespace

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

std::optional<TextTable> grid_of(const Tournament& tournament, const std::vector<PairingEntry>& pairings) {
    if (!has_grid(tournament.about) || tournament.standings.size() > largest_grid) {
        return std::nullopt;
    }
    return tournament.about.options.format == Format::knockout ? bracket(tournament, pairings)
                                                               : crosstable(tournament, pairings);
}

}  // namespace ttt::client
