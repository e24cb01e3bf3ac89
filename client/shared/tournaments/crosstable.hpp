#pragma once

#include <map>

#include "client/shared/pages/screens.hpp"
#include "protocol/tournament.hpp"

// Who met whom in a tournament, and with what result. Every function needs all the standings and pairings.
namespace ttt::client {

// A pairing as one of its players sees it.
struct Encounter {
    std::optional<int> opponent;                  // an entrant's number; a bye has none
    std::optional<std::array<double, 2>> points;  // the player's own come first
    bool is_forfeit = false;
    bool is_judged = false;
    bool is_to_come = false;  // in a round robin's schedule
};

// The encounters of every entrant, a round robin's coming ones included.
class Crosstable {
public:
    using Encounters = std::vector<Encounter>;  // several, where a knockout's tie was played again

    Crosstable(const Tournament& tournament, const std::vector<PairingEntry>& pairings);

    // An arena has no stages, so there each match of a player's counts as one.
    int stage_count() const { return stage_count_; }
    Encounters in_stage(int entrant, int stage) const;
    std::optional<Encounter> between(int entrant, int opponent) const;
    std::string name_of(int entrant) const;

    // The pairings that were made, and then those to come, which have the number 0.
    const std::vector<PairingEntry>& schedule() const { return schedule_; }

private:
    std::vector<PairingEntry> schedule_;
    std::map<int, std::string> names_;
    std::map<int, std::map<int, Encounters>> encounters_;  // by entrant, and then by stage
    int stage_count_ = 0;
};

// The standings with a column for each opponent in a round robin, and otherwise for each stage.
Chart crosstable_chart(const Tournament& tournament, const Crosstable& crosstable);

// The standings, narrow, with each player's byes and forfeits.
Chart marked_standings(const Tournament& tournament, const Crosstable& crosstable);

// For printing: the crosstable, a knockout's bracket if it fits, and a round robin's schedule.
Page wall_chart(const Tournament& tournament, const std::vector<PairingEntry>& pairings);

}  // namespace ttt::client
