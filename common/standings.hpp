#pragma once

#include <array>
#include <vector>

#include "common/round_robin.hpp"

// Points and tie-breaks, which a tournament and an arena's ladder add up alike.
namespace ttt {

// Each side's points, doubled so that they are whole.
using HalfPoints = std::array<int, 2>;

// In a bye, the second entrant is `nobody`, and has the points that the first didn't get.
struct ScoredPair {
    Pair entrants;
    HalfPoints half_points;
};

struct Place {
    int entrant = 0;
    int rank = 0;
    double points = 0;
    double buchholz = 0;          // the opponents' points
    double sonneborn_berger = 0;  // each opponent's points, times one's share of the pair's
};

// Indexed by entrant, and not yet ranked. With `counts_byes`, the tie-breaks take a bye for a game against an
// opponent who has one's own points.
std::vector<Place> sum_points(int entrants, const std::vector<ScoredPair>& pairs, bool counts_byes);

// The places must be sorted, best first. Those of equal merit share a rank.
void assign_ranks(std::vector<Place>& places, const auto& merit_of) {
    for (std::size_t index = 0; index < places.size(); ++index) {
        const bool is_equal = index > 0 && merit_of(places[index]) == merit_of(places[index - 1]);
        places[index].rank = is_equal ? places[index - 1].rank : static_cast<int>(index) + 1;
    }
}

}  // namespace ttt
