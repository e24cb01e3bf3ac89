#include "client/bots/arena/results.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <stdexcept>
#include <tuple>

#include "client/bots/bot_player.hpp"
#include "client/bots/languages.hpp"

namespace ttt::client {
namespace {

class Tallier {
public:
    explicit Tallier(const std::vector<TournamentStanding>& standings) {
        for (const TournamentStanding& standing : standings) {
            places_[standing.entrant] = static_cast<int>(results_.rows.size());
            results_.rows.push_back({standing.rank, standing.name, standing.points});
        }
    }

    // `replay` is null if there was no match.
    void add(const PairingEntry& pairing, const Replay* replay) {
        const std::array bots{place_of(pairing.entrants[0]), place_of(pairing.entrants[1])};
        for (int side = 0; pairing.points && side < 2; ++side) {
            results_.rows[bots[side]].points_against[bots[1 - side]] += (*pairing.points)[side];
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

    int place_of(std::optional<int> entrant) const {
        const auto found = places_.find(entrant.value_or(-1));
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

std::array<double, 2> points_in(const Replay& replay) {
    std::array<double, 2> points{};
    for (const ReplayRound& round : replay.rounds) {
        if (const Outcome& outcome = round.result.outcome; outcome.winner) {
            points[round.seat_of(*outcome.winner)] += 1;
        } else if (outcome != double_forfeit) {
            points = {points[0] + 0.5, points[1] + 0.5};
        }
    }
    return points;
}

// By points, and then by Sonneborn-Berger: each opponent's points, times one's share of the pair's.
std::vector<TournamentStanding> ranked(const std::vector<std::string>& names,
                                       const std::vector<PairingEntry>& pairings) {
    std::vector<TournamentStanding> standings;
    standings.reserve(names.size());
    for (const std::string& name : names) {
        standings.push_back({.name = name, .entrant = static_cast<int>(standings.size())});
    }
    std::map<std::pair<int, int>, double> points_against;
    for (const PairingEntry& pairing : pairings) {
        for (const int side : {0, 1}) {
            const double points = pairing.points.value_or(std::array<double, 2>())[side];
            standings[pairing.entrants[side].value_or(0)].points += points;
            points_against[{pairing.entrants[side].value_or(0), pairing.entrants[1 - side].value_or(0)}] +=
                points;
        }
    }
    for (const auto& [pair, points] : points_against) {
        const double of_both = points + points_against.at({pair.second, pair.first});
        standings[pair.first].sonneborn_berger +=
            standings[pair.second].points * points / std::max(of_both, 0.5);
    }
    const auto merit_of = [](const TournamentStanding& standing) {
        constexpr double precision = 1e6;  // so that equal sums of thirds are equal
        return std::pair(standing.points, std::round(standing.sonneborn_berger * precision));
    };
    std::ranges::stable_sort(standings, std::greater(), merit_of);
    for (std::size_t index = 0; index < standings.size(); ++index) {
        const bool is_equal = index > 0 && merit_of(standings[index]) == merit_of(standings[index - 1]);
        standings[index].rank = is_equal ? standings[index - 1].rank : static_cast<int>(index) + 1;
    }
    return standings;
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
    std::vector<PairingEntry> pairings;
    pairings.reserve(matches.size());
    for (const auto& [bots, replay] : matches) {
        pairings.push_back({.points = points_in(*replay), .entrants = {bots[0], bots[1]}});
    }
    Tallier tallier(ranked(names, pairings));
    for (std::size_t index = 0; index < matches.size(); ++index) {
        tallier.add(pairings[index], matches[index].replay);
    }
    return tallier.finish();
}

Results tally_results(const std::vector<TournamentStanding>& standings,
                      const std::vector<PairingEntry>& pairings,
                      const std::function<Replay(const std::string& match)>& replay_of) {
    Tallier tallier(standings);
    for (const PairingEntry& pairing : pairings) {
        if (pairing.players[1]) {
            const auto replay =
                pairing.match && pairing.points ? std::optional(replay_of(*pairing.match)) : std::nullopt;
            tallier.add(pairing, replay ? &*replay : nullptr);
        }
    }
    return tallier.finish();
}

}  // namespace ttt::client
