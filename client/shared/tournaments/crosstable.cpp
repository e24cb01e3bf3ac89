#include "client/shared/tournaments/crosstable.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "client/shared/pages/listings.hpp"
#include "client/shared/tournaments/tournament_pages.hpp"
#include "common/round_robin.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

bool is_round_robin(const Tournament& tournament) {
    const TournamentOptions& options = tournament.about.options;
    return options.format == Format::round_robin &&
           std::ssize(tournament.standings) <= options.max_entrants();
}

// The server seeds a round robin in order of entry, so its schedule is known before the start.
std::vector<PairingEntry> pairings_to_come(const Tournament& tournament) {
    std::vector<TournamentStanding> field = tournament.standings;
    if (!is_round_robin(tournament) || tournament.about.status == TournamentStatus::ended ||
        field.size() < 2) {
        return {};
    }
    std::ranges::sort(field, {},
                      [](const TournamentStanding& one) { return one.seed.value_or(one.entrant); });
    std::vector<int> rows;
    while (rows.size() < field.size()) {
        rows.push_back(static_cast<int>(rows.size()));
    }
    std::vector<PairingEntry> pairings;
    for (int stage = round_robin_stages(static_cast<int>(rows.size()));
         stage > std::max(tournament.about.stage, 0); --stage) {
        for (const Pair& pair : round_robin_pairs(rows, stage)) {
            PairingEntry& pairing = pairings.emplace_back(PairingEntry{.stage = stage});
            for (int side = 0; side < 2 && pair[side] != nobody; ++side) {
                pairing.players[side] = field[pair[side]].name;
                pairing.entrants[side] = field[pair[side]].entrant;
            }
        }
    }
    std::ranges::stable_sort(pairings, {}, &PairingEntry::stage);
    return pairings;
}

Encounter encounter_of(const PairingEntry& pairing, int side) {
    Encounter encounter{.opponent = pairing.entrants[1 - side],
                        .is_forfeit = pairing.forfeit && !pairing.judged && pairing.players[1],
                        .is_judged = pairing.judged,
                        .is_to_come = pairing.number == 0};
    if (const auto& points = pairing.points) {
        encounter.points = {(*points)[side], (*points)[1 - side]};
    }
    return encounter;
}

// A name's first three code points. The computer gets those of its level, or such as "s3" for a strength.
std::string short_name(std::string_view name) {
    if (name.find("(strength ") != std::string_view::npos) {
        return {'s', name[name.size() - 2]};
    }
    name.remove_prefix(name.find('(') == std::string_view::npos ? 0 : name.find('(') + 1);
    return first_code_points(name, 3);
}

// What stands for each player in the cells: a short name, or their number of entry if the short names aren't
// all different. Neither changes with the ranking.
struct Labels {
    std::map<int, std::string> by_entrant;
    bool are_numbers = false;

    explicit Labels(const std::vector<TournamentStanding>& standings) {
        std::set<std::string> short_names;
        for (const TournamentStanding& standing : standings) {
            short_names.insert(short_name(standing.name));
        }
        are_numbers = short_names.size() < standings.size();
        for (const TournamentStanding& standing : standings) {
            by_entrant[standing.entrant] =
                are_numbers ? fmt::format("#{}", standing.entrant) : short_name(standing.name);
        }
    }

    std::string of(int entrant) const { return by_entrant.contains(entrant) ? by_entrant.at(entrant) : "?"; }
};

char sign_of(const Encounter& encounter) {
    if (!encounter.points) {
        return ' ';
    }
    const auto [own, opposing] = *encounter.points;
    if (own == opposing && own > 0) {
        return '=';
    }
    return own > opposing ? '+' : '-';
}

const char* mark_of(const Encounter& encounter) {
    if (encounter.is_judged) {
        return "!";
    }
    return encounter.is_forfeit ? "*" : "";
}

std::string stage_cell(const Crosstable::Encounters& encounters, const Labels& labels) {
    std::string signs;
    for (const Encounter& encounter : encounters) {
        if (!encounter.opponent) {
            return "bye";
        }
        signs += sign_of(encounter);
    }
    return encounters.empty()
               ? ""
               : signs + labels.of(encounters.back().opponent.value_or(0)) + mark_of(encounters.back());
}

std::string opponent_cell(const std::optional<Encounter>& encounter) {
    if (!encounter || encounter->is_to_come) {
        return ".";
    }
    return encounter->points ? points_text(encounter->points->front()) + mark_of(*encounter) : "?";
}

void add_column(TextTable& table, TextTable::Column column, const Tournament& tournament, auto cell_of) {
    table.columns.push_back(std::move(column));
    for (std::size_t row = 0; row < tournament.standings.size(); ++row) {
        table.rows[row].push_back(cell_of(tournament.standings[row].entrant));
    }
}

// The standings under short headings, which the legend spells out.
Chart narrow_standings(Tournament tournament) {
    tournament.own.reset();
    Chart chart{standings_table(tournament)};
    for (TextTable::Column& column : chart.table.columns) {
        if (column.heading == "Points") {
            column.heading = "Pts";
        } else if (column.heading == "Buchholz") {
            column.heading = "Buch";
            chart.legend.emplace_back("Buch: the points of all opponents");
        } else if (column.heading == "S-Berger") {
            column.heading = "S-B";
            chart.legend.emplace_back("S-B: of those beaten, half if tied");
        }
    }
    return chart;
}

void add_opponents(Chart& chart, const Tournament& tournament, const Crosstable& crosstable,
                   const Labels& labels) {
    for (const TournamentStanding& opponent : tournament.standings) {
        add_column(chart.table, {labels.of(opponent.entrant), true}, tournament, [&](int entrant) {
            return entrant == opponent.entrant ? "x"
                                               : opponent_cell(crosstable.between(entrant, opponent.entrant));
        });
    }
    chart.legend.emplace_back("* by forfeit, ? in play, . to come");
    if (tournament.standings.size() % 2 == 1) {
        add_column(chart.table, {"Bye", true}, tournament, [&](int entrant) {
            const auto bye = std::ranges::find(
                crosstable.schedule(), std::array<std::optional<int>, 2>{entrant}, &PairingEntry::entrants);
            return bye == crosstable.schedule().end() ? "" : std::to_string(bye->stage);
        });
        chart.legend.emplace_back("Bye: the stage without a match");
    }
}

// "Stage 2:  Ada v Bo, Cy 1-0 Dee", on as many lines as it takes.
void add_schedule(Page& page, const std::vector<PairingEntry>& schedule) {
    std::optional<int> stage;
    for (const PairingEntry& pairing : schedule) {
        const auto& [one, two] = pairing.players;
        std::string text = one.value_or("") + (two ? " v " + *two : ": bye");
        text += two && pairing.points ? " " + result_text(pairing) : "";
        const bool is_new_stage = std::exchange(stage, pairing.stage) != pairing.stage;
        auto& line = std::get<std::string>(page.blocks.back());
        if (!is_new_stage && display_width(line) + display_width(",  " + text) <= page_width) {
            line += ",  " + text;
        } else {
            page.blocks.emplace_back(
                fmt::format("{:<10}{}", is_new_stage ? fmt::format("Stage {}", pairing.stage) : "", text));
        }
    }
}

}  // namespace

Crosstable::Crosstable(const Tournament& tournament, const std::vector<PairingEntry>& pairings)
    : schedule_(pairings) {
    std::ranges::move(pairings_to_come(tournament), std::back_inserter(schedule_));
    for (const TournamentStanding& standing : tournament.standings) {
        names_[standing.entrant] = standing.name;
    }
    const bool is_arena = tournament.about.options.format == Format::arena;
    for (const PairingEntry& pairing : schedule_) {
        for (const int side : {0, 1}) {
            if (const auto entrant = pairing.entrants[side]) {
                auto& stages = encounters_[*entrant];
                const int stage =
                    is_arena ? static_cast<int>(stages.size()) + 1 : std::clamp(pairing.stage, 1, max_stages);
                stages[stage].push_back(encounter_of(pairing, side));
                stage_count_ = std::max(stage_count_, stage);
            }
        }
    }
}

Crosstable::Encounters Crosstable::in_stage(int entrant, int stage) const {
    const auto own = encounters_.find(entrant);
    return own != encounters_.end() && own->second.contains(stage) ? own->second.at(stage) : Encounters();
}

std::optional<Encounter> Crosstable::between(int entrant, int opponent) const {
    if (const auto own = encounters_.find(entrant); own != encounters_.end()) {
        for (const auto& [stage, encounters] : own->second) {
            if (encounters.back().opponent == opponent) {
                return encounters.back();
            }
        }
    }
    return std::nullopt;
}

std::string Crosstable::name_of(int entrant) const {
    return names_.contains(entrant) ? names_.at(entrant) : "?";
}

Chart crosstable_chart(const Tournament& tournament, const Crosstable& crosstable) {
    Chart chart = narrow_standings(tournament);
    const Labels labels(tournament.standings);
    for (std::size_t row = 0; labels.are_numbers && row < tournament.standings.size(); ++row) {
        chart.table.rows[row][chart.name_column()].insert(0,
                                                          labels.of(tournament.standings[row].entrant) + ' ');
    }
    if (std::ranges::any_of(crosstable.schedule(), &PairingEntry::judged)) {
        chart.legend.emplace_back("! judged by the organiser");
    }
    if (is_round_robin(tournament)) {
        add_opponents(chart, tournament, crosstable, labels);
        return chart;
    }
    for (int stage = 1; stage <= crosstable.stage_count(); ++stage) {
        add_column(chart.table, {fmt::format(" {}", stage)}, tournament,
                   [&](int entrant) { return stage_cell(crosstable.in_stage(entrant, stage), labels); });
    }
    if (crosstable.stage_count() > 0) {
        chart.legend.emplace_back("+ won, - lost, = tied, * by forfeit");
    }
    return chart;
}

Chart marked_standings(const Tournament& tournament, const Crosstable& crosstable) {
    Chart chart = narrow_standings(tournament);
    bool has_forfeit = false;
    add_column(chart.table, {}, tournament, [&](int entrant) {
        std::set<std::string> marks;
        for (int stage = 1; stage <= crosstable.stage_count(); ++stage) {
            for (const Encounter& encounter : crosstable.in_stage(entrant, stage)) {
                if (!encounter.opponent && !encounter.is_to_come) {
                    marks.insert("bye");
                } else if (encounter.is_forfeit) {
                    marks.insert({sign_of(encounter), '*'});
                    has_forfeit = true;
                }
            }
        }
        return fmt::format("{}", fmt::join(marks, " "));
    });
    if (std::ranges::all_of(chart.table.rows, [](const auto& row) { return row.back().empty(); })) {
        chart.table.drop_column(chart.table.columns.size() - 1);
    }
    if (has_forfeit) {
        chart.legend.emplace_back("+* won, -* lost by forfeit");
    }
    return chart;
}

Page wall_chart(const Tournament& tournament, const std::vector<PairingEntry>& pairings) {
    const Crosstable crosstable(tournament, pairings);
    const Chart chart = crosstable_chart(tournament, crosstable);
    Page page = summary_page(tournament);
    add_in_parts(page, chart.table, chart.name_column() + 1);
    page.blocks.emplace_back("");
    page.blocks.insert(page.blocks.end(), chart.legend.begin(), chart.legend.end());
    if (is_round_robin(tournament)) {
        page.blocks.emplace_back("");
        add_schedule(page, crosstable.schedule());
    } else if (tournament.about.options.format == Format::knockout && has_grid(tournament.about)) {
        if (TextTable tree = bracket(tournament, pairings); tree.width() <= page_width) {
            page.blocks.insert(page.blocks.end(), {"", std::move(tree)});
        }
        std::ranges::move(advance_lines(pairings), std::back_inserter(page.blocks));
    }
    return page;
}

}  // namespace ttt::client
