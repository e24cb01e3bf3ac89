#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "client/bots/results/results.hpp"
#include "client/shared/columns.hpp"
#include "client/shared/pages/listings.hpp"
#include "client/shared/pages/sentences.hpp"

namespace ttt::client {
namespace {

std::vector<std::string> cells_of(const Results::Row& row) {
    return {fmt::to_string(row.rank),
            row.name,
            fmt::to_string(row.points),
            fmt::to_string(row.rounds.wins),
            fmt::to_string(row.rounds.losses),
            fmt::to_string(row.rounds.ties),
            fmt::to_string(row.faults),
            fmt::to_string(std::lround(row.elo.rating)),
            fmt::to_string(std::lround(row.elo.margin))};
}

}  // namespace

std::string faults_line(const Results& results, int place) {
    std::map<std::string, int> counts = results.rows[place].rounds_by_fault;
    const auto given_wins = std::ranges::count_if(results.rounds, [&](const Results::Round& round) {
        return !round.note.empty() && round.winner == place;
    });
    constexpr std::size_t most_kinds = 3;
    std::vector<std::string> kinds;
    int others = results.rows[place].faults;
    while (!counts.empty() && kinds.size() < most_kinds) {
        const auto commonest =
            std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
        kinds.push_back(fmt::format("{} ({})", commonest->first, counted(commonest->second, "round")));
        others -= commonest->second;
        counts.erase(commonest);
    }
    return fmt::format("{}: {}{}{}", results.rows[place].name, fmt::join(kinds, "; "),
                       others > 0 ? ", and " + counted(others, "other fault") : "",
                       given_wins > 0 && given_wins == results.rows[place].rounds.wins
                           ? ". It won only by others' faults"
                           : "");
}

std::string standings_csv(const Results& results) {
    std::string csv = "rank,name,points,wins,losses,ties,faults,elo,elo_margin\n";
    for (const Results::Row& row : results.rows) {
        std::vector<std::string> cells = cells_of(row);
        cells[1] = csv_field(row.name);
        csv += fmt::format("{}\n", fmt::join(cells, ","));
    }
    return csv;
}

std::string crosstable_csv(const Results& results) {
    std::string csv = "name";
    for (const Results::Row& row : results.rows) {
        csv += ',' + csv_field(row.name);
    }
    for (const Results::Row& row : results.rows) {
        csv += '\n' + csv_field(row.name);
        for (int place = 0; place < std::ssize(results.rows); ++place) {
            const auto points = row.points_against.find(place);
            csv += points == row.points_against.end() ? "," : fmt::format(",{}", points->second);
        }
    }
    return csv + '\n';
}

std::string games_csv(const Results& results) {
    const auto name = [&](std::optional<int> place) {
        return place ? csv_field(results.rows[*place].name) : "";
    };
    const bool is_swap2 = !results.rounds.empty() && results.rounds.front().holder_of_x;
    std::string csv =
        fmt::format("match,round,first,second,winner,reason,note,moves{}\n", is_swap2 ? ",x" : "");
    for (const Results::Round& round : results.rounds) {
        std::string moves;
        for (const Position cell : round.moves) {
            moves += fmt::format("{}{},{}", moves.empty() ? "" : " ", cell.row, cell.col);
        }
        csv += fmt::format("{},{},{},{},{},{},{},{}{}\n", csv_field(round.match), round.number,
                           name(round.first), name(round.second), name(round.winner), name_of(round.reason),
                           csv_field(round.note), csv_field(moves),
                           is_swap2 ? "," + name(round.holder_of_x) : "");
    }
    return csv;
}

Page results_page(const Results& results, bool could_add_openings) {
    TextTable table{{{"Rank", true},
                     {"Name"},
                     {"Points", true},
                     {"Wins", true},
                     {"Losses", true},
                     {"Ties", true},
                     {"Faults", true},
                     {"Elo", true},
                     {"+/-", true}}};
    std::ranges::transform(results.rows, std::back_inserter(table.rows), cells_of);
    Page page{{table}};
    for (int place = 0; place < std::ssize(results.rows); ++place) {
        if (results.rows[place].faults > 0) {
            page.blocks.emplace_back((page.blocks.size() == 1 ? "\n" : "") + faults_line(results, place));
        }
    }
    for (const Results::Row& row : results.rows) {
        double from_byes = row.points;
        for (const auto& [opponent, points] : row.points_against) {
            from_byes -= points;
        }
        if (from_byes > 0) {
            page.blocks.emplace_back(fmt::format("{} has {} of its points from byes.", row.name, from_byes));
        }
    }
    constexpr int one_in = 4;
    if (results.repeated_rounds > std::ssize(results.rounds) / one_in) {
        page.blocks.emplace_back(
            fmt::format("\n{} of {} rounds repeated an earlier one, and the margins count each game once.{}",
                        results.repeated_rounds, results.rounds.size(),
                        could_add_openings ? " --openings random varies them." : ""));
    }
    return page;
}

TextTable ladder_table(const RankingHistory& rankings, std::int64_t now) {
    constexpr int widest_name = 24;
    TextTable table{{{"Rank", true},
                     {"Name"},
                     {"Points", true},
                     {"Faults", true},
                     {"Elo", true},
                     {"+/-", true},
                     {"Since yesterday"}}};
    for (const Ranking::Row& row : rankings.all.back().rows) {
        table.rows.push_back({fmt::to_string(row.rank), std::string(head_of(row.name, widest_name)),
                              fmt::to_string(row.points), fmt::to_string(row.faults), fmt::to_string(row.elo),
                              fmt::to_string(row.margin), change_text(rankings.yesterdays(now), row)});
    }
    return table;
}

}  // namespace ttt::client
