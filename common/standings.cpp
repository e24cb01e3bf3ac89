#include "common/standings.hpp"

#include <algorithm>
#include <cmath>

namespace ttt {

std::vector<Place> sum_points(int entrants, const std::vector<ScoredPair>& pairs, bool counts_byes) {
    std::vector<Place> places(entrants);
    for (const auto& [sides, half_points] : pairs) {
        for (int side = 0; side < 2 && sides[side] != nobody; ++side) {
            places[sides[side]].points += half_points[side] / 2.0;
        }
    }
    for (const auto& [sides, half_points] : pairs) {
        const bool is_bye = sides[1] == nobody;
        for (int side = 0; side < 2 && sides[side] != nobody && (counts_byes || !is_bye); ++side) {
            const double opponents_points = places[sides[is_bye ? side : 1 - side]].points;
            Place& place = places[sides[side]];
            place.buchholz += opponents_points;
            place.sonneborn_berger +=
                opponents_points * half_points[side] / std::max(half_points[0] + half_points[1], 1);
        }
    }
    for (int entrant = 0; Place & place : places) {
        constexpr double precision = 1e9;  // so that equal sums of thirds are equal
        place.sonneborn_berger = std::round(place.sonneborn_berger * precision) / precision;
        place.entrant = entrant++;
    }
    return places;
}

}  // namespace ttt
