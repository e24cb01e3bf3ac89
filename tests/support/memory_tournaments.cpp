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
    const std::string asker = as_called_now(list.asker.value_or(Name())).key;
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

std::vector<StoredTournament> MemoryBackend::series(const std::string& first) {
    std::vector<StoredTournament> found;
    std::ranges::copy_if(tournaments_, std::back_inserter(found),
                         [&](const StoredTournament& one) { return one.setup.first_of_series() == first; });
    return found;
}

TournamentHeading MemoryBackend::heading_for_the_host(const StoredTournament& tournament) const {
    TournamentHeading heading{tournament.setup, tournament.progress, tournament.entrant_count()};
    if (const auto change = changed_by_host_.find(tournament.setup.code);
        change != changed_by_host_.end() && change->second) {
        heading.progress.status = TournamentStatus::ended;
    }
    return heading;
}

std::vector<TournamentHeading> MemoryBackend::every_tournament() {
    std::vector<TournamentHeading> headings;
    std::transform(tournaments_.rbegin(), tournaments_.rend(), std::back_inserter(headings),
                   [this](const StoredTournament& one) { return heading_for_the_host(one); });
    return headings;
}

std::optional<TournamentHeading> MemoryBackend::end_tournament(const std::string& code) {
    const auto found = find_tournament(code);
    if (!found) {
        return std::nullopt;
    }
    TournamentHeading before = heading_for_the_host(*found);
    if (found->progress.status != TournamentStatus::ended) {
        changed_by_host_[code] = true;
    }
    return before;
}

std::optional<TournamentHeading> MemoryBackend::transfer(const std::string& code, const Name& organiser) {
    const auto found = find_tournament(code);
    if (!found) {
        return std::nullopt;
    }
    const Account* member = member_called(organiser);
    if (member == nullptr || member->is_banned) {
        throw std::runtime_error("there is no member named " + organiser.text + ", or they are banned");
    }
    tournament_with(code).setup.set_organiser(member->name);
    changed_by_host_.try_emplace(code, false);
    return heading_for_the_host(*found);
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
        require(!tournament.progress.is_held_by_organiser, "a pairing was made during the organiser's hold");
        tournament.pairings.push_back({after.stage, after.entrants});
    }
    Pairing& pairing = tournament.pairings.at(changed.number);
    require(pairing.entrants == after.entrants && (!pairing.match || pairing.match == after.match),
            "a pairing was replaced, or got a second match");
    require(!tournament.progress.is_held_by_organiser ||
                (pairing.match == after.match && pairing.is_forfeit == after.is_forfeit),
            "a pairing began or was forfeited during the organiser's hold");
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
