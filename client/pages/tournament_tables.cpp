#include "client/pages/tournament_tables.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include <fmt/format.h>

namespace ttt {
namespace {

constexpr int largest_grid = 64;

std::string points_text(double points) {
    return fmt::format("{:g}", std::round(points * 100) / 100);
}

std::string row_name(const TournamentStanding& standing) {
    return standing.name + (standing.withdrawn ? " (left)" : "");
}

// Its first three code points; or, of the computer's name, those of the level.
std::string short_name(std::string_view name) {
    name.remove_prefix(name.find('(') == std::string_view::npos ? 0 : name.find('(') + 1);
    int begun = 0;
    return {name.begin(),
            std::ranges::find_if(name, [&](char byte) { return (byte & 0xC0) != 0x80 && ++begun > 3; })};
}

std::optional<int> side_of(const PairingEntry& pairing, const std::string& name) {
    if (pairing.players[0] == name) {
        return 0;
    }
    return pairing.players[1] == name ? std::optional(1) : std::nullopt;
}

// "+Bo" for a win against Bo, "-Bo" for a loss and "=Bo" for a tie.
std::string stage_cell(const PairingEntry& pairing, int side) {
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
    return sign + short_name(pairing.players[1 - side].value_or(""));
}

// A round robin has a column for each opponent, and a Swiss one for each stage.
TextTable crosstable(const Tournament& tournament, const std::vector<PairingEntry>& pairings) {
    const std::vector<TournamentStanding>& standings = tournament.standings;
    const bool is_by_opponent = tournament.about.options.format == Format::round_robin;
    TextTable table{{{"Rank", true}, {"Name"}, {"Points", true}}};
    const std::size_t first = table.columns.size();
    for (std::size_t index = 0; index < (is_by_opponent ? standings.size() : tournament.about.stage);
         ++index) {
        table.columns.push_back(
            {is_by_opponent ? short_name(standings[index].name) : fmt::format(" {}", index + 1),
             is_by_opponent});
    }
    for (const TournamentStanding& standing : standings) {
        std::vector<std::string> row{std::to_string(standing.rank), row_name(standing),
                                     points_text(standing.points)};
        row.resize(table.columns.size(), is_by_opponent ? "." : "");
        if (is_by_opponent) {
            row[first + table.rows.size()] = 'x';
        }
        for (const PairingEntry& pairing : pairings) {
            const auto side = side_of(pairing, standing.name);
            if (!side) {
                continue;
            }
            const auto opponent = std::ranges::find(standings, pairing.players[1 - *side].value_or(""),
                                                    &TournamentStanding::name);
            const std::size_t column =
                first + (is_by_opponent ? opponent - standings.begin() : std::int64_t{pairing.stage} - 1);
            if (column >= first && column < row.size()) {
                const std::string points = pairing.points ? points_text((*pairing.points)[*side]) : "?";
                row[column] = is_by_opponent ? points : stage_cell(pairing, *side);
            }
        }
        table.rows.push_back(std::move(row));
    }
    return table;
}

// Who has come through a stage of a knockout, of those in the places above one another in its column.
std::string winner_among(const Tournament& tournament, const std::vector<PairingEntry>& pairings, int stage,
                         const std::array<std::string, 2>& names) {
    std::string winner;
    for (const PairingEntry& pairing : pairings) {
        for (const std::string& name : names) {
            const auto side = side_of(pairing, name);
            const bool has_won =
                side && pairing.points && (*pairing.points)[*side] > (*pairing.points)[1 - *side];
            winner = side && (pairing.stage > stage || (pairing.stage == stage && has_won)) ? name : winner;
        }
    }
    const std::vector<TournamentStanding>& standings = tournament.standings;
    const bool has_champion =
        standings.size() > 1 && standings[1].rank > 1 && stage == tournament.about.options.stages;
    return has_champion ? standings.front().name : winner;
}

TextTable bracket(const Tournament& tournament, const std::vector<PairingEntry>& pairings) {
    std::vector<std::string> names;
    for (const PairingEntry& pairing : pairings) {
        if (pairing.stage == 1 && std::ranges::count(names, pairing.players[0].value_or("")) == 0) {
            names.insert(names.end(),
                         {pairing.players[0].value_or(""), pairing.players[1].value_or("(bye)")});
        }
    }
    names.resize(std::bit_ceil(names.size()));
    TextTable table{{}, std::vector<std::vector<std::string>>(names.size())};
    for (int stage = 1; !names.empty(); ++stage) {
        const std::size_t span = table.rows.size() / names.size();
        table.columns.push_back({names.size() > 2    ? fmt::format("Stage {}", stage)
                                 : names.size() == 2 ? "Final"
                                                     : "Winner",
                                 true});
        for (auto& row : table.rows) {
            row.emplace_back();
        }
        std::vector<std::string> winners;
        for (std::size_t index = 0; index < names.size(); ++index) {
            const char* joint = index % 2 == 0 ? " \\" : " /";
            table.rows[(index * span) + ((span - 1) / 2)].back() =
                (names[index].empty() ? "..." : names[index]) + (names.size() > 1 ? joint : "");
            if (index % 2 == 1) {
                winners.push_back(
                    winner_among(tournament, pairings, stage, {names[index - 1], names[index]}));
            }
        }
        names = std::move(winners);
    }
    return table;
}

}  // namespace

std::string result_text(const PairingEntry& pairing) {
    if (!pairing.points) {
        return pairing.match ? "playing" : "waiting";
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
    TextTable table{{{"Rank", true}, {"Name"}, {"Points", true}, {"Buchholz", true}, {"S-Berger", true}}};
    for (const TournamentStanding& standing : standings) {
        table.rows.push_back({std::to_string(standing.rank), row_name(standing), points_text(standing.points),
                              points_text(standing.buchholz), points_text(standing.sonneborn_berger)});
    }
    // Only what decides the order.
    const Format format = tournament.about.options.format;
    const bool is_open = tournament.about.stage == 0;
    const std::array is_shown{!is_open, true, !is_open, !is_open && format == Format::swiss,
                              !is_open && format != Format::knockout};
    for (std::size_t column = is_shown.size(); column-- > 0;) {
        if (!is_shown[column]) {
            table.drop_column(column);
        }
    }
    return table;
}

TextTable pairings_table(const std::vector<PairingEntry>& pairings) {
    TextTable table{{{"#", true}, {"Stage", true}, {"Player 1"}, {"Player 2"}, {"Result"}}};
    for (const PairingEntry& pairing : pairings) {
        table.rows.push_back({std::to_string(pairing.number), std::to_string(pairing.stage),
                              pairing.players[0].value_or(""), pairing.players[1].value_or("(bye)"),
                              result_text(pairing)});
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

}  // namespace ttt
