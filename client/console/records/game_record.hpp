#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/history.hpp"

namespace ttt::client {

// A game as a file tells it, which may be wrong in any way. Black is X.
struct GameRecord {
    std::array<std::string, 2> names;  // Black's and White's
    int width = Board::max_size;
    int height = Board::max_size;
    std::string rules;  // in the file's own words
    std::vector<ReplayMove> moves;
    std::optional<Outcome> outcome;  // the final board overrules this
    MaybeError error;                // the first error that the reader met

    void complain(std::string message) { error = error.value_or(Error{std::move(message)}); }
};

// "Freestyle", "Standard" for exact five, and for any other game such as "ttt misere 3".
std::string rules_name(const Settings& settings);

// Who moved first in the round, and who second.
std::array<Contestant, 2> in_order_of_play(const Replay& replay, const ReplayRound& round);

// A match of one round, not yet reviewed. A variant or a length of line in `wanted` overrules the record's.
Expected<Replay> replay_of(const GameRecord& record, const RequestedSettings& wanted);

}  // namespace ttt::client
