#pragma once

#include <functional>
#include <map>

#include "client/bots/arena/elo.hpp"
#include "protocol/all.hpp"

namespace ttt::client {

// An ended arena, as the server has it. Bots go by their place in `rows`.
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
    };

    struct Round {
        std::string match;
        int number = 0;
        int first = 0;  // to move
        int second = 0;
        std::optional<int> winner;
        Reason reason = Reason::line;
        std::string note;
        std::vector<Position> moves;
    };

    std::vector<Row> rows;  // best first
    std::vector<Round> rounds;
    int repeated_rounds = 0;   // that two bots had already played, move for move, and the margins leave out
    int spoiled_pairings = 0;  // that weren't played out, through no fault of a bot's
};

Results tally_results(const std::vector<TournamentStanding>& standings,
                      const std::vector<PairingEntry>& pairings,
                      const std::function<Replay(const std::string& match)>& replay_of);

}  // namespace ttt::client
