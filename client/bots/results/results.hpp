#pragma once

#include <functional>
#include <map>
#include <vector>

#include "client/bots/results/elo.hpp"
#include "client/bots/results/movement.hpp"
#include "client/bots/results/sprt.hpp"
#include "client/shared/pages/screens.hpp"
#include "protocol/all.hpp"

namespace ttt::client {

// An arena's results. Bots are identified by their index in `rows`.
struct Results {
    struct Row {
        int rank = 0;
        std::string name;
        double points = 0;
        Tally rounds;
        int faults = 0;
        std::map<std::string, int> rounds_by_fault;
        Elo elo;
        std::map<int, double> points_against;

        bool always_faults() const {
            return faults > 0 && faults == rounds.wins + rounds.losses + rounds.ties;
        }
    };

    struct Round {
        std::string match;
        int number = 0;
        int first = 0;  // the bot that moved first
        int second = 0;
        std::optional<int> winner;
        Reason reason = Reason::line;
        std::string note;
        std::vector<Position> moves;
        std::optional<int> holder_of_x;  // in swap2
    };

    std::vector<Row> rows;  // best first
    std::vector<Round> rounds;
    int repeated_rounds = 0;   // exact repeats of an earlier round, which the margins leave out
    int spoiled_pairings = 0;  // pairings left unfinished through no bot's fault

    Ranking ranking(std::int64_t at) const;
};

// A match that was played out, between the bots with those indices, by seat.
struct PlayedMatch {
    std::array<int, 2> bots;
    const Replay* replay;
};

// Whether every round was decided by the bots' moves or faults.
bool was_played_out(const Replay& replay);

// The results of a round robin, ranked as the server would rank them.
Results tally_round_robin(const std::vector<std::string>& names, const std::vector<PlayedMatch>& matches);

// The evidence of two bots' rounds on whether the first row's bot is the stronger.
struct Comparison {
    SequentialTest test;
    int pairs_since_a_new_one = 0;  // the last pairs, which only repeated earlier ones

    explicit Comparison(const Results& results);

    bool is_repeating() const;
};

// Such as "v2 is stronger, by 140 ± 45 Elo.", and then any advice. `rounds` is what --rounds was.
std::vector<std::string> comparison_lines(const Results& results, int rounds);

Results tally_results(const std::vector<TournamentStanding>& standings,
                      const std::vector<PairingEntry>& pairings,
                      const std::function<Replay(const std::string& match)>& replay_of);

std::string standings_csv(const Results& results);
std::string crosstable_csv(const Results& results);
std::string games_csv(const Results& results);

// The standings, each bot's commonest fault and byes, and any reason to doubt the margins.
Page results_page(const Results& results, bool could_add_openings);

// "zoe: exited with status 1 (100 rounds); ran out of time (4 rounds)", for the commonest faults
std::string faults_line(const Results& results, int place);

// The latest standings in fewer columns, with each bot's change in the day before `now`.
TextTable ladder_table(const RankingHistory& rankings, std::int64_t now);

}  // namespace ttt::client
