#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/game/game.hpp"
#include "common/name.hpp"
#include "server/core/matches/terms.hpp"

// What is kept of a match, and the changes that bring it up to date.
namespace ttt {

// A match's key inside the server. Clients know its random id instead.
using MatchKey = std::int64_t;

// 0 for Player 1, and 1 for Player 2.
using Seat = int;

constexpr Seat other_seat(Seat seat) {
    return 1 - seat;
}

// All that is settled when a match begins.
struct MatchSetup {
    MatchKey key = 0;
    std::string id;
    Terms terms;
    Settings settings;
    std::array<Name, 2> players;
    Symbol player1_symbol = Symbol::x;
    std::int64_t started_at = 0;  // Unix seconds

    Symbol symbol_of(Seat seat) const { return seat == 0 ? player1_symbol : other(player1_symbol); }
    Seat seat_of(Symbol symbol) const { return symbol == player1_symbol ? 0 : 1; }

    const Name& opponent_of(const Name& player) const {
        return players[players[0].key == player.key ? 1 : 0];
    }

    // Rounds count from 1.
    Symbol first_mover(int round) const { return symbol_of((round - 1) % 2); }
    Game new_game(int round) const { return Game(settings, first_mover(round)); }
};

struct Round {
    std::vector<Position> moves;
    std::optional<Outcome> outcome;
};

struct StoredMatch {
    MatchSetup setup;
    std::vector<Round> rounds;  // at least one; only the last can be without an outcome
    std::optional<Outcome> outcome;
    std::optional<std::int64_t> ended_at;

    // The round with that number, as far as it went. Nothing if its moves can't have led to its outcome.
    std::optional<Game> game(int round) const;
};

// Why no server could have stored this match, if none could. Only a match without a flaw may be used.
std::optional<std::string> flaw_in(const StoredMatch& match);

// The first round begins with the match.
struct MatchBegan {
    MatchSetup setup;
};

// A round began, gained a move or ended. One that ends is counted in the stats, unless it was aborted.
struct RoundChanged {
    MatchKey match = 0;
    int number = 1;
    Round round;
};

// A match on rated terms is rated with this, unless it was called off.
struct MatchEnded {
    MatchSetup setup;
    Outcome outcome;
    std::int64_t ended_at = 0;  // Unix seconds
};

using Record = std::variant<MatchBegan, RoundChanged, MatchEnded>;

}  // namespace ttt
