#include <algorithm>
#include <ranges>

#include "server/core/paging.hpp"
#include "tests/support/memory_backend.hpp"
#include "tests/support/require.hpp"

namespace ttt::server {

std::optional<StoredTournament> MemoryBackend::find_tournament(const std::string& code) {
    const auto found =
        std::ranges::find(tournaments_, code, [](const StoredTournament& one) { return one.setup.code; });
    return found == tournaments_.end() ? std::nullopt : std::optional(*found);
}

std::vector<TournamentHeading> MemoryBackend::tournaments(const TournamentList& list) {
    const std::string asker = list.asker.value_or(Name()).key;
    const auto is_listed = [&](const StoredTournament& one) {
        return (one.setup.options.listed && !account_of(one.setup.organiser).is_banned) ||
               one.setup.organiser.key == asker ||
               std::ranges::any_of(one.entrants, [&](const Entrant& entrant) {
                   return entrant.name.key == asker && entrant.is_in_table();
               });
    };
    std::vector<TournamentHeading> headings;
    std::vector<StoredTournament> listed;
    std::copy_if(tournaments_.rbegin(), tournaments_.rend(), std::back_inserter(listed), is_listed);
    for_each_in_page(listed, list.page, [&](const StoredTournament& one) {
        headings.push_back({one.setup, one.progress, one.entrant_count()});
    });
    return headings;
}

void MemoryBackend::apply(const TournamentMade& made) {
    require(!find_tournament(made.setup.code), "a tournament's code is reused");
    tournaments_.push_back({made.setup, made.progress});
    tournaments_.back().setup.organiser = account_of(as_called_now(made.setup.organiser)).name;
}

void MemoryBackend::apply(const ProgressChanged& changed) {
    Progress& progress = tournament_with(changed.tournament).progress;
    require(progress.status != TournamentStatus::ended && changed.progress.status >= progress.status &&
                changed.progress.stage >= progress.stage,
            "a tournament went backwards");
    progress = changed.progress;
}

void MemoryBackend::apply(const EntrantChanged& changed) {
    std::vector<Entrant>& entrants = tournament_with(changed.tournament).entrants;
    const Name name = as_called_now(changed.entrant.name);
    if (changed.number == std::ssize(entrants)) {
        entrants.push_back({name});
    }
    Entrant& entrant = entrants.at(changed.number);
    require(entrant.name == name && entrant.attendance != Attendance::removed,
            "an entrant was replaced, or came back after being removed");
    account_of(entrant.name);
    entrant = changed.entrant;
    entrant.name = name;
}

void MemoryBackend::apply(const PairingChanged& changed) {
    StoredTournament& tournament = tournament_with(changed.tournament);
    const Pairing& after = changed.pairing;
    if (changed.number == std::ssize(tournament.pairings)) {
        const auto has_left = [&](int entrant) {
            return entrant != nobody && !tournament.entrants.at(entrant).is_playing();
        };
        require(
            !tournament.setup.options.takes_latecomers() || std::ranges::none_of(after.entrants, has_left),
            "a withdrawn player was paired");
        tournament.pairings.push_back({after.stage, after.entrants});
    }
    Pairing& pairing = tournament.pairings.at(changed.number);
    require(pairing.entrants == after.entrants && (!pairing.match || pairing.match == after.match),
            "a pairing was replaced, or got a second match");
    require(!pairing.half_points || after.is_judged, "a pairing was counted twice");
    pairing = after;
}

void MemoryBackend::require_results_with_their_matches() {
    for (const StoredTournament& tournament : tournaments_) {
        for (const Pairing& pairing : tournament.pairings) {
            require(tournament.progress.status == TournamentStatus::ended || !pairing.match ||
                        pairing.half_points || !find_match(*pairing.match).value().outcome,
                    "a match's end was committed without its pairing's result");
        }
    }
}

StoredTournament& MemoryBackend::tournament_with(const std::string& code) {
    const auto found =
        std::ranges::find(tournaments_, code, [](const StoredTournament& one) { return one.setup.code; });
    require(found != tournaments_.end(), "a tournament changed that was never made");
    return *found;
}

}  // namespace ttt::server
