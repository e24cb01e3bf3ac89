#include "server/core/tournaments/standings.hpp"

#include <algorithm>
#include <tuple>

#include "server/core/tournaments/pairing/pairing.hpp"

namespace ttt::server {
namespace {

std::vector<Place> sums_of(const StoredTournament& tournament) {
    std::vector<ScoredPair> pairs;
    pairs.reserve(tournament.pairings.size());
    for (const Pairing& pairing : tournament.pairings) {
        if (pairing.half_points) {
            const auto [first, second] = *pairing.half_points;
            pairs.push_back({pairing.entrants,
                             {first, pairing.is_bye() ? tournament.half_points_at_stake() - first : second}});
        }
    }
    return sum_points(
        static_cast<int>(tournament.entrants.size()), pairs,
        tournament.setup.options.format == Format::swiss && tournament.setup.has_bye_tie_breaks);
}

// The stage that each entrant of a knockout has reached. Whoever has won their latest duel has reached the
// next.
std::vector<int> stages_reached(const StoredTournament& tournament) {
    std::vector<int> reached(tournament.entrants.size());
    for (const Pairing& pairing : tournament.pairings) {
        for (int side = 0; side < pairing.sides(); ++side) {
            reached[pairing.entrants[side]] = pairing.stage;
        }
    }
    for (const Duel& duel : duels_in(tournament, tournament.progress.stage)) {
        if (duel.winner != nobody) {
            ++reached[duel.winner];
        }
    }
    return reached;
}

}  // namespace

HalfPoints half_points_of(const Match& match, Scoring scoring) {
    const Outcome outcome = match.outcome().value_or(called_off);
    if (outcome == called_off) {
        return {0, 0};
    }
    const auto has_won = [&](Seat seat) { return outcome.winner == match.sides().symbol_of(seat); };
    if (scoring == Scoring::match) {
        return outcome.winner ? HalfPoints{has_won(seat_one) ? 2 : 0, has_won(seat_two) ? 2 : 0}
                              : HalfPoints{1, 1};
    }
    const int ties =
        match.round_number() - match.score(seat_one) - match.score(seat_two) - match.rounds_lost_by_both();
    const int unplayed = match.setup().settings.rounds - match.round_number();
    const auto half_points = [&](Seat seat) {
        return ties + (2 * (match.score(seat) + (has_won(seat) ? unplayed : 0)));
    };
    return {half_points(seat_one), half_points(seat_two)};
}

std::vector<Place> standings_of(const StoredTournament& tournament) {
    const Format format = tournament.setup.options.format;
    const std::vector<int> reached =
        format == Format::knockout ? stages_reached(tournament) : std::vector<int>();
    const auto merit_of = [&](const Place& place) -> std::tuple<double, double, double> {
        if (format == Format::knockout) {
            return {reached[place.entrant], 0, 0};
        }
        return {place.points, format == Format::swiss ? place.buchholz : 0, place.sonneborn_berger};
    };
    std::vector<Place> places = sums_of(tournament);
    std::erase_if(places,
                  [&](const Place& place) { return !tournament.entrants[place.entrant].is_in_table(); });
    std::ranges::sort(places, std::greater(), [&](const Place& place) {
        return std::tuple(merit_of(place), -tournament.entrants[place.entrant].seed, -place.entrant);
    });
    assign_ranks(places, merit_of);
    return places;
}

Table table_of(const StoredTournament& tournament) {
    Table table{standings_of(tournament), std::vector<std::optional<int>>(tournament.entrants.size())};
    for (int row = 0; const Place& place : table.places) {
        table.rows[place.entrant] = row++;
    }
    const bool is_knockout = tournament.setup.options.format == Format::knockout;
    for (int stage = 1; is_knockout && stage <= std::min(tournament.progress.stage, max_stages); ++stage) {
        for (const Duel& duel : duels_in(tournament, stage)) {
            if (duel.decider) {
                table.advances[duel.latest_number] = {duel.winner == duel.latest[0] ? 0 : 1, *duel.decider};
            }
        }
    }
    return table;
}

}  // namespace ttt::server
