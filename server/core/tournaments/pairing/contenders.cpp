#include <algorithm>

#include "server/core/tournaments/pairing/pairing.hpp"

namespace ttt::server {

std::vector<Contender> contenders_in(const StoredTournament& tournament, const std::vector<int>& entrants) {
    std::vector<Contender> all(tournament.entrants.size());
    for (const Pairing& pairing : tournament.pairings) {
        for (int side = 0; side < pairing.sides(); ++side) {
            Contender& contender = all[pairing.entrants[side]];
            contender.half_points += pairing.half_points.value_or(HalfPoints())[side];
            if (pairing.is_bye()) {
                contender.has_had_bye = true;
            } else {
                contender.balance += side == 0 ? 1 : -1;
                contender.was_player1 = side == 0;
                contender.opponents.push_back(pairing.entrants[1 - side]);
            }
        }
    }
    std::vector<Contender> chosen;
    for (const int entrant : entrants) {
        all[entrant].entrant = entrant;
        chosen.push_back(std::move(all[entrant]));
    }
    std::ranges::sort(chosen, {}, [&](const Contender& one) {
        return std::pair(-one.half_points, tournament.entrants[one.entrant].seed);
    });
    return chosen;
}

Pair seated(const Contender& higher, const Contender& lower) {
    const bool is_lower_due =
        lower.balance == higher.balance ? higher.was_player1 : lower.balance < higher.balance;
    return is_lower_due ? Pair{lower.entrant, higher.entrant} : Pair{higher.entrant, lower.entrant};
}

}  // namespace ttt::server
