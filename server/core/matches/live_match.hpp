#pragma once

#include <array>
#include <optional>
#include <vector>

#include "common/allowance.hpp"
#include "common/connection_id.hpp"
#include "common/time.hpp"
#include "server/core/matches/match.hpp"

namespace ttt {

inline constexpr Rate chat_rate{5, std::chrono::seconds(2)};

// A live match, with what a restart may forget: who is there, who is ready, and the clocks.
struct LiveMatch {
    struct Attendance {
        std::optional<ConnectionId> connection;
        Instant forfeit_at = never;  // while its player is away
        bool ready = false;          // this connection has asked for the next round
    };

    Match match;
    std::array<Attendance, 2> seats;  // in a local match only Player 1's is used
    Instant clock_ends_at = never;
    std::array<Allowance, 2> chat_allowances{Allowance(chat_rate), Allowance(chat_rate)};

    Opponent opponent() const { return match.setup().opponent; }
    int people() const { return is_remote(opponent()) ? 2 : 1; }
    Seat seat_of(const Name& player) const { return match.setup().players[0].key == player.key ? 0 : 1; }

    // A guest's host acts for whoever's turn it is.
    Seat acting_seat(const Name& player) const {
        return opponent() == Opponent::guest ? match.seat_to_move() : seat_of(player);
    }

    bool is_computers_turn() const;
    bool is_deserted() const { return !seats[0].connection && !seats[1].connection; }
    bool is_everyone_ready() const { return seats[0].ready && seats[people() - 1].ready; }
    Seat first_to_forfeit() const { return seats[1].forfeit_at < seats[0].forfeit_at ? 1 : 0; }
    Instant grace_ends_at() const { return seats[first_to_forfeit()].forfeit_at; }

    State state(Instant now) const;
};

// Fills in `connected`, given whether each seat's own player is.
void mark_connected(State& state, std::array<bool, 2> connected);

}  // namespace ttt
