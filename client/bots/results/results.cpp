#include "client/bots/results/results.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <stdexcept>
#include <tuple>

#include "client/bots/bot_player.hpp"
#include "client/bots/languages.hpp"
#include "common/standings.hpp"

namespace ttt::client {
namespace {

class Tallier {
public:
    // Rows are added best first, and before any pairing.
    void add_row(int entrant, Results::Row row) {
        places_[entrant] = static_cast<int>(results_.rows.size());
        results_.rows.push_back(std::move(row));
    }

    // `replay` is null if there was no match.
    void add_pairing(Pair entrants, std::optional<std::array<double, 2>> points, const Replay* replay) {
        const std::array bots{place_of(entrants[0]), place_of(entrants[1])};
        for (int side = 0; points && side < 2; ++side) {
            results_.rows[bots[side]].points_against[bots[1 - side]] += (*points)[side];
        }
        if (replay == nullptr || !was_played_out(*replay)) {
            ++results_.spoiled_pairings;
        }
        if (replay != nullptr) {
            for (const ReplayRound& round : replay->rounds) {
                count(results_.rounds.emplace_back(round_of(replay->about, round, bots)));
            }
        }
    }

    Results finish() {
        const std::vector<Elo> of_all = elo_from(tallies_);
        const std::vector<Elo> of_distinct = elo_from(distinct_tallies_);
        for (std::size_t place = 0; place < of_all.size(); ++place) {
            results_.rows[place].elo = {of_all[place].rating, of_distinct[place].margin};
        }
        return std::move(results_);
    }

private:
    using Tallies = std::map<std::pair<int, int>, Tally>;

    std::vector<Elo> elo_from(const Tallies& tallies) const {
        std::vector<Meeting> meetings;
        meetings.reserve(tallies.size());
        for (const auto& [pair, tally] : tallies) {
            meetings.push_back({pair.first, pair.second, static_cast<int>(tally.wins),
                                static_cast<int>(tally.losses), static_cast<int>(tally.ties)});
        }
        return fit_elo(static_cast<int>(results_.rows.size()), meetings);
    }

    void add_fault(int place, const std::string& note) {
        ++results_.rows[place].faults;
        ++results_.rows[place].rounds_by_fault[note];
    }

    // The note's first fault belongs to the bot that was to move.
    void count_double_fault(const Results::Round& round) {
        const bool was_firsts_turn = round.moves.size() % 2 == 0;
        const auto gap = round.note.find(then_the_other);
        add_fault(was_firsts_turn ? round.first : round.second, round.note.substr(0, gap));
        add_fault(was_firsts_turn ? round.second : round.first,
                  round.note.substr(gap == std::string::npos ? 0 : gap + then_the_other.size()));
        ++results_.rows[round.first].rounds.losses;
        ++results_.rows[round.second].rounds.losses;
    }

    int place_of(int entrant) const {
        const auto found = places_.find(entrant);
        if (found == places_.end()) {
            throw std::runtime_error("the server's pairings don't fit its standings");
        }
        return found->second;
    }

    static Results::Round round_of(const MatchEntry& match, const ReplayRound& played,
                                   std::array<int, 2> bots) {
        const Seat first_seat = match.settings.starter(played.number);
        const auto& [winner, reason] = played.result.outcome;
        Results::Round round{.match = match.match,
                             .number = played.number,
                             .first = bots[first_seat],
                             .second = bots[other(first_seat)],
                             .reason = reason};
        if (match.settings.is_swap2()) {
            round.holder_of_x = bots[played.seat_of(Symbol::x)];
        }
        if (winner) {
            round.winner = bots[played.seat_of(*winner)];
        }
        if (reason == Reason::resign) {
            round.note =
                played.result.note.value_or("this server keeps no notes: the fault is in the loser's log");
        }
        std::ranges::transform(played.moves, std::back_inserter(round.moves), &ReplayMove::cell);
        return round;
    }

    void count(const Results::Round& round) {
        if (round.reason == Reason::abort) {
            return;
        }
        if (round.reason == Reason::resign && !round.winner) {
            count_double_fault(round);
            return;
        }
        const auto [one, other] = std::minmax(round.first, round.second);
        const Tally tally{round.winner == one ? 1 : 0, round.winner == other ? 1 : 0, round.winner ? 0 : 1};
        tallies_[{one, other}] += tally;
        results_.rows[one].rounds += tally;
        results_.rows[other].rounds += tally.reversed();
        if (round.reason == Reason::resign) {
            add_fault(round.winner == one ? other : one, round.note);
        }
        if (seen_.emplace(round.first, round.second, round.moves).second) {
            distinct_tallies_[{one, other}] += tally;
        } else if (round.reason != Reason::resign) {
            ++results_.repeated_rounds;
        }
    }

    Results results_;
    std::map<int, int> places_;  // by entrant
    Tallies tallies_;
    Tallies distinct_tallies_;  // a game that is played again is no new evidence
    std::set<std::tuple<int, int, std::vector<Position>>> seen_;
};

HalfPoints half_points_in(const Replay& replay) {
    HalfPoints half_points{};
    for (const ReplayRound& round : replay.rounds) {
        if (const Outcome& outcome = round.result.outcome; outcome.winner) {
            half_points[round.seat_of(*outcome.winner)] += 2;
        } else if (outcome != double_forfeit) {
            half_points = {half_points[0] + 1, half_points[1] + 1};
        }
    }
    return half_points;
}

// A pair's matches count as one, as they would be in a single tournament.
std::vector<Place> ranked(int bots, const std::vector<PlayedMatch>& matches) {
    std::map<Pair, HalfPoints> by_pair;
    for (const auto& [seated, replay] : matches) {
        const HalfPoints half_points = half_points_in(*replay);
        const int lower = seated[0] < seated[1] ? 0 : 1;
        HalfPoints& sums = by_pair[{seated[lower], seated[1 - lower]}];
        sums = {sums[0] + half_points[lower], sums[1] + half_points[1 - lower]};
    }
    std::vector<ScoredPair> pairs;
    pairs.reserve(by_pair.size());
    for (const auto& [pair, half_points] : by_pair) {
        pairs.push_back({pair, half_points});
    }
    std::vector<Place> places = sum_points(bots, pairs, /*counts_byes=*/false);
    const auto merit_of = [](const Place& place) { return std::pair(place.points, place.sonneborn_berger); };
    std::ranges::stable_sort(places, std::greater(), merit_of);
    assign_ranks(places, merit_of);
    return places;
}

}  // namespace

Ranking Results::ranking(std::int64_t at) const {
    Ranking ranking{at};
    for (const Row& row : rows) {
        ranking.rows.push_back({row.name, row.rank, static_cast<int>(std::lround(row.elo.rating)),
                                static_cast<int>(std::lround(row.elo.margin)), row.points, row.faults});
    }
    return ranking;
}

bool was_played_out(const Replay& replay) {
    return replay.about.match_result.value_or(called_off).reason == Reason::score &&
           std::ranges::none_of(replay.rounds, [](const ReplayRound& round) {
               return round.result.note == codingame::started_too_late;
           });
}

Results tally_round_robin(const std::vector<std::string>& names, const std::vector<PlayedMatch>& matches) {
    Tallier tallier;
    for (const Place& place : ranked(static_cast<int>(names.size()), matches)) {
        tallier.add_row(place.entrant, {place.rank, names[place.entrant], place.points});
    }
    for (const auto& [bots, replay] : matches) {
        const auto [first, second] = half_points_in(*replay);
        tallier.add_pairing(bots, std::array{first / 2.0, second / 2.0}, replay);
    }
    return tallier.finish();
}

Results tally_results(const std::vector<TournamentStanding>& standings,
                      const std::vector<PairingEntry>& pairings,
                      const std::function<Replay(const std::string& match)>& replay_of) {
    Tallier tallier;
    for (const TournamentStanding& standing : standings) {
        tallier.add_row(standing.entrant, {standing.rank, standing.name, standing.points});
    }
    for (const PairingEntry& pairing : pairings) {
        if (pairing.players[1]) {
            const auto replay =
                pairing.match && pairing.points ? std::optional(replay_of(*pairing.match)) : std::nullopt;
            tallier.add_pairing({pairing.entrants[0].value_or(nobody), pairing.entrants[1].value_or(nobody)},
                                pairing.points, replay ? &*replay : nullptr);
        }
    }
    return tallier.finish();
}

}  // namespace ttt::client
