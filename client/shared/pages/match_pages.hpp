#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "client/shared/pages/screens.hpp"
#include "protocol/history.hpp"
#include "protocol/match.hpp"

// The pages and figures about a match: its moves, its terms and the running score.
namespace ttt::client {

// "1. h8", "2. i9"
std::vector<std::string> numbered_moves(std::span<const Position> moves, const CellNames& names);

Page moves_page(const MatchScreen& screen);
Page match_help_page(const State& state, const Wording& wording);

// Every term of an offer, for whoever is about to accept it. A set position is drawn.
Page offer_page(const OfferEntry& offer, const Wording& wording);

// The games that have ended since this client started.
struct RunningScore {
    std::int64_t games = 0;
    std::int64_t ties = 0;
    std::map<std::string, Player> players;  // by name

    // Compares the scores, so that a round that ended while we were disconnected still counts.
    void count_between(const State& before, const State& after);
};

}  // namespace ttt::client
