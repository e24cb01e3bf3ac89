#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "client/shared/pages/screens.hpp"
#include "protocol/history.hpp"
#include "protocol/match.hpp"

// The pages and figures about a match: its moves, terms, review and scores.
namespace ttt::client {

// "1. h8", "2. i9"
std::vector<std::string> numbered_moves(std::span<const Position> moves, const CellNames& names);

Page moves_page(const MatchScreen& screen);
Page match_help_page(const State& state, const Wording& wording);

// Every term of an offer, for whoever is about to accept it. A set position is drawn.
Page offer_page(const OfferEntry& offer, const Wording& wording);

// The next four functions put a replay into words and screens. `round` counts from 0.

// The round after its first `moves` moves, with a line for each mistake among them, such as
// "move 2: O at row 1, column 2 loses; a corner holds the tie".
MatchScreen replay_screen(const Replay& replay, std::size_t round, std::size_t moves, const Wording& wording);

// The whole round's graph and remarks.
Page review_page(const Replay& replay, std::size_t round, const Wording& wording);

// "It turned at move 2: O played 1,2, and 1,1 was better.", for the move that lost most.
std::optional<std::string> turning_text(const ReplayRound& round, const CellNames& names);

// "Likely best for X: row 8, column 8 (h8), with chances of about 62%. Line: h8 i9 j10"
std::string analysis_text(const Analysis& analysis, Symbol mover, const CellNames& names);

// The games that have ended since this client started.
struct RunningScore {
    std::int64_t games = 0;
    std::int64_t ties = 0;
    std::map<std::string, Player> players;  // by name

    // Compares the scores, so that a round that ended while we were disconnected still counts.
    void count_between(const State& before, const State& after);
};

// Returns at most `count` points, each standing for the last of an equal share of the moves.
std::vector<ScorePoint> thinned(std::span<const ScorePoint> points, std::size_t count);

// A few lines of ASCII, no wider than 80 columns. None if there are no scores.
std::vector<std::string> score_graph(std::span<const ScorePoint> points);

}  // namespace ttt::client
