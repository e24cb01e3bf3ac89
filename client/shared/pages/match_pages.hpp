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

std::optional<Symbol> symbol_of(const std::string& name, const Replay& replay);

// In `replay_screen` and `review_page`, `round` counts from 0, and the remarks on the moves of `me` come
// first.

// The round after its first `moves` moves, with any remark on the last of them; or at its end, with all
// remarks.
MatchScreen replay_screen(const Replay& replay, std::size_t round, std::size_t moves, const Wording& wording,
                          const std::string& me = "");

// The whole round's graph and remarks.
Page review_page(const Replay& replay, std::size_t round, const Wording& wording, const std::string& me = "");

// A position that the player has made up, with what is known of it and of those before it.
struct Exploration {
    Game game;
    std::map<std::size_t, Analysis> analyses;  // by the number of moves made
    bool hides_best = false;                   // until the player has had a try of their own
    std::vector<Position> advised;             // the moves up to and including the one that a review prefers
};

MatchScreen analysis_screen(const Exploration& exploration, const Wording& wording);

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
