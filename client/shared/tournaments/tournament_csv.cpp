#include "client/shared/tournaments/tournament_csv.hpp"

#include <fmt/format.h>

#include "client/shared/pages/listings.hpp"
#include "client/shared/tournaments/crosstable.hpp"
#include "client/shared/tournaments/tournament_pages.hpp"

namespace ttt::client {
namespace {

constexpr const char* standing_headings = "rank,name,points,buchholz,sonneborn_berger,withdrawn";
constexpr const char* last_headings = ",title,date\n";

std::string last_fields(const TournamentEntry& about) {
    return fmt::format(",{},{}\n", csv_field(about.title), local_date(about.started_at));
}

std::string standing_fields(const TournamentStanding& row) {
    return fmt::format("{},{},{},{},{},{}", row.rank, csv_field(row.name), row.points, row.buchholz,
                       row.sonneborn_berger, row.withdrawn);
}

// "1 v Bo", "0 v Bo (forfeit)", "1 bye", or "v Bo" without a result. A sign in front would make it a formula.
std::string stage_field(const Crosstable& crosstable, int entrant, int stage) {
    std::string text;
    for (const Encounter& encounter : crosstable.in_stage(entrant, stage)) {
        text += fmt::format("{}{}{}{}", text.empty() ? "" : "; ",
                            encounter.points ? points_text(encounter.points->front()) + ' ' : "",
                            encounter.opponent ? "v " + crosstable.name_of(*encounter.opponent) : "bye",
                            encounter.is_forfeit ? " (forfeit)" : "");
    }
    return csv_field(text);
}

}  // namespace

std::string standings_csv(const Tournament& tournament) {
    std::string csv = std::string(standing_headings) + last_headings;
    for (const TournamentStanding& row : tournament.standings) {
        csv += standing_fields(row) + last_fields(tournament.about);
    }
    return csv;
}

std::string pairings_csv(const TournamentEntry& about, const std::vector<PairingEntry>& pairings) {
    std::string csv =
        std::string("pairing,stage,player1,player2,points1,points2,match,forfeit,judged") + last_headings;
    for (const PairingEntry& row : pairings) {
        csv += fmt::format("{},{},{},{},{},{},{},{}{}", row.number, row.stage,
                           csv_field(row.players[0].value_or("")), csv_field(row.players[1].value_or("")),
                           row.points ? fmt::format("{},{}", (*row.points)[0], (*row.points)[1]) : ",",
                           csv_field(row.match.value_or("")), row.forfeit, row.judged, last_fields(about));
    }
    return csv;
}

std::string crosstable_csv(const Tournament& tournament, const std::vector<PairingEntry>& pairings) {
    const Crosstable crosstable(tournament, pairings);
    const bool is_arena = tournament.about.options.format == Format::arena;
    std::string csv = standing_headings;
    for (int stage = 1; stage <= crosstable.stage_count(); ++stage) {
        csv += fmt::format(",{}_{}", is_arena ? "match" : "stage", stage);
    }
    csv += last_headings;
    for (const TournamentStanding& row : tournament.standings) {
        csv += standing_fields(row);
        for (int stage = 1; stage <= crosstable.stage_count(); ++stage) {
            csv += ',' + stage_field(crosstable, row.entrant, stage);
        }
        csv += last_fields(tournament.about);
    }
    return csv;
}

std::string series_csv(const Series& series) {
    std::string csv = "rank,name,points,events";
    for (std::size_t evening = 0; evening < series.evenings.size(); ++evening) {
        csv += ',' + csv_field(evening_text(series, evening));
    }
    for (const SeriesStanding& row : series.standings) {
        csv += fmt::format("\n{},{},{},{}", row.rank, csv_field(row.name), row.points, row.events);
        for (const std::optional<double> points : row.evenings) {
            csv += points ? fmt::format(",{}", *points) : ",";
        }
    }
    return csv + '\n';
}

}  // namespace ttt::client
