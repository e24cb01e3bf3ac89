#include <algorithm>
#include <map>

#include "server/core/tournaments/pairing/pairing.hpp"

namespace ttt::server {
namespace {

constexpr int max_pairings_in_a_duel = 3;

// Whoever has been removed comes last.
Pair by_seed(const StoredTournament& tournament, Pair pair) {
    std::ranges::sort(pair, {}, [&](int number) {
        const Entrant& entrant = tournament.entrants[number];
        return std::pair(entrant.attendance == Attendance::removed, entrant.seed);
    });
    return pair;
}

// Two entrants who both scored nothing weren't there, so they get no replay.
void add_to_duel(Duel& duel, const Pairing& pairing, const StoredTournament& tournament) {
    duel = {pairing.entrants, duel.pairings + 1};
    duel.latest_number = static_cast<int>(&pairing - tournament.pairings.data());
    if (!pairing.half_points) {
        return;
    }
    const auto [one, two] = *pairing.half_points;
    if (pairing.quitter && !pairing.is_judged && !pairing.is_bye()) {
        duel.winner = pairing.entrants[1 - *pairing.quitter];
        if ((*pairing.half_points)[1 - *pairing.quitter] <= (*pairing.half_points)[*pairing.quitter]) {
            duel.decider = Decider::withdrawal;
        }
    } else if (pairing.is_bye() || one != two) {
        duel.winner = pairing.entrants[pairing.is_bye() || one > two ? 0 : 1];
    } else if (one > 0 && duel.pairings < max_pairings_in_a_duel &&
               tournament.progress.status == TournamentStatus::running) {
        duel.needs_replay = true;
    } else {
        const auto [higher, lower] = by_seed(tournament, pairing.entrants);
        duel.winner = higher;
        duel.decider = tournament.entrants[higher].seed < tournament.entrants[lower].seed
                           ? Decider::seed
                           : Decider::withdrawal;
    }
}

}  // namespace

std::vector<Pair> bracket_pairs(const std::vector<int>& entrants) {
    std::vector<std::size_t> places{0};
    while (places.size() < entrants.size()) {  // each is joined by the seed that it should beat
        std::vector<std::size_t> doubled;
        for (const std::size_t place : places) {
            doubled.insert(doubled.end(), {place, (2 * places.size()) - 1 - place});
        }
        places = std::move(doubled);
    }
    std::vector<Pair> pairs;
    for (std::size_t index = 0; index + 1 < places.size(); index += 2) {
        const std::size_t lower = places[index + 1];
        pairs.push_back({entrants[places[index]], lower < entrants.size() ? entrants[lower] : nobody});
    }
    return pairs;
}

std::vector<Duel> duels_in(const StoredTournament& tournament, int stage) {
    std::vector<Duel> duels;
    std::map<int, std::size_t> duel_of;  // by one of its entrants
    for (const Pairing& pairing : tournament.pairings) {
        if (pairing.stage == stage) {
            const std::size_t index =
                duel_of.try_emplace(std::ranges::max(pairing.entrants), duels.size()).first->second;
            duels.resize(duel_of.size());
            add_to_duel(duels[index], pairing, tournament);
        }
    }
    return duels;
}

std::vector<int> survivors_in(const StoredTournament& tournament) {
    std::vector<int> survivors;
    for (const Duel& duel : duels_in(tournament, tournament.progress.stage)) {
        std::ranges::copy_if(duel.latest, std::back_inserter(survivors),
                             [&](int entrant) { return duel.winner == nobody || entrant == duel.winner; });
    }
    return survivors;
}

std::vector<Pair> next_knockout_pairs(const StoredTournament& tournament) {
    const std::vector<Duel> duels = duels_in(tournament, tournament.progress.stage);
    std::vector<Pair> pairs;
    for (std::size_t index = 0; index + 1 < duels.size(); index += 2) {
        pairs.push_back(by_seed(tournament, {duels[index].winner, duels[index + 1].winner}));
    }
    return pairs;
}

}  // namespace ttt::server
