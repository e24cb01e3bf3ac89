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
struct Table {
    struct Chair {
        std::optional<ConnectionId> connection;
        Instant forfeit_at = never;  // while its player is away
        bool ready = false;          // this connection has asked for the next round
    };

    Match match;
    std::array<Chair, 2> chairs;  // in a local match only Player 1's is used
    Instant clock_ends_at = never;
    std::array<Allowance, 2> chat_allowances{Allowance(chat_rate), Allowance(chat_rate)};

    Opponent opponent() const { return match.setup().opponent; }
    int chair_count() const { return is_remote(opponent()) ? 2 : 1; }
    Seat seat_of(const Name& player) const { return match.setup().players[0].key == player.key ? 0 : 1; }

    // A guest's host acts for whoever's turn it is.
    Seat acting_seat(const Name& player) const {
        return opponent() == Opponent::guest ? match.seat_to_move() : seat_of(player);
    }

    bool is_computers_turn() const;
    bool is_deserted() const { return !chairs[0].connection && !chairs[1].connection; }
    bool is_everyone_ready() const { return chairs[0].ready && chairs[chair_count() - 1].ready; }
    Seat first_to_forfeit() const { return chairs[1].forfeit_at < chairs[0].forfeit_at ? 1 : 0; }
    Instant grace_ends_at() const { return chairs[first_to_forfeit()].forfeit_at; }

    State state(Instant now) const;
};

// Fills in `connected`, given whether each seat's own player is.
void mark_connected(State& state, std::array<bool, 2> connected);

}  // namespace ttt
