#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "common/connection_id.hpp"
#include "common/time.hpp"
#include "common/token_bucket.hpp"
#include "server/core/matches/match.hpp"
#include "server/core/outbox.hpp"

namespace ttt::server {

// A time limit, by the play clock. It stands at its full length until the players have been told of it.
class Countdown {
public:
    Countdown() = default;

    // A length of zero means no limit. `told_in` is the batch with the state that announces it.
    Countdown(Duration length, BatchNumber told_in) : length_(length), left_(length), told_in_(told_in) {}

    bool is_held() const { return length_ > Duration::zero() && ends_at_ == never; }
    Instant ends_at() const { return ends_at_; }

    void start_if_told(BatchNumber released, Instant from) {
        if (is_held() && told_in_ <= released) {
            ends_at_ = from + left_;
        }
    }

    // The countdown keeps the time that is left, until it is started again.
    void stop(Instant now) {
        if (ends_at_ != never) {
            left_ = std::clamp<Duration>(std::exchange(ends_at_, never) - now, Duration::zero(), length_);
        }
    }

    // Extends the countdown to `earliest_end`. A countdown is extended only once.
    void last_until(Instant earliest_end) {
        if (ends_at_ < earliest_end && !std::exchange(was_stretched_, true)) {
            ends_at_ = earliest_end;
        }
    }

    std::optional<int> ms_left(Instant now) const {
        if (length_ == Duration::zero()) {
            return std::nullopt;
        }
        return std::max(whole_ms(is_held() ? left_ : std::min(ends_at_ - now, length_)), 0);
    }

private:
    Duration length_{};
    Duration left_{};  // while it is held
    BatchNumber told_in_ = 0;
    Instant ends_at_ = never;
    bool was_stretched_ = false;
};

inline constexpr Rate chat_rate{5, std::chrono::seconds(2)};

// Only draw offers that weren't accepted count against the rate.
inline constexpr Rate draw_offer_rate{5, std::chrono::seconds(10)};

// A match in memory, with what a restart may forget: who is there, who is ready, offers, and the turn's time.
struct LiveMatch {
    struct SeatInUse {
        std::optional<ConnectionId> connection;
        Countdown grace;             // while its player is away
        bool has_been_here = false;  // since the match came into memory; until then their clock is held
        bool is_ready = false;       // this connection has asked for the next round
        TokenBucket chat{chat_rate};
        TokenBucket draw_offers{draw_offer_rate};
    };

    Match match;
    std::array<SeatInUse, 2> seats;        // in a local match only Player 1's is used
    Countdown clock;                       // for a move, or between rounds
    std::optional<Instant> turn_began_at;  // by the real clock; unknown in a match that has come from disk
    std::optional<Seat> draw_offer;
    std::string rematch_of;  // the earlier match's id, if any
    bool is_held = false;    // its tournament is on hold, so no time runs against whoever is away
    bool has_outlasted_tournament = false;
    Instant waiting_since;  // by the real clock: when its hold last began, or a player last came or went

    const MatchSetup& setup() const { return match.setup(); }
    const Terms& terms() const { return setup().terms; }
    Seat seat_of(const Name& player) const { return setup().seat_of(player); }

    // A guest's host acts for whoever's turn it is.
    Seat acting_seat(const Name& player) const {
        return terms().has_guest() ? match.seat_to_move() : seat_of(player);
    }

    bool is_computers_turn() const;
    bool is_clock_stopped() const {
        return is_held && !(match.in_round() && seats[match.seat_to_move()].connection);
    }
    bool is_present(Seat seat) const { return seats[seat].connection || terms().is_computer(seat); }
    bool is_deserted() const { return !is_present(seat_one) && !is_present(seat_two); }
    bool is_ready(Seat seat) const { return seats[seat].is_ready || !terms().is_person(seat); }
    bool is_everyone_ready() const { return is_ready(seat_one) && is_ready(seat_two); }
    Seat first_to_forfeit() const {
        return seats[seat_two].grace.ends_at() < seats[seat_one].grace.ends_at() ? seat_two : seat_one;
    }

    // The computer never runs out of time.
    Instant turn_ends_at() const { return is_computers_turn() ? never : clock.ends_at(); }
    Instant next_deadline() const;

    // How long the computer may think now, if it has a clock to mind.
    std::optional<Duration> computers_time() const;

    // How long a timed turn has taken. `now` is by the play clock.
    int turn_ms(Instant now) const;
    MoveTime time_taken(Instant real_now, Instant play_now) const;

    // `now` is by the play clock.
    State state(Instant now) const;
};

// The match's state with no clock running, given whether each seat's own player is connected.
State state_of(const Match& match, std::array<bool, 2> connected);

// Once a match has ended, anyone may know its id. So its state tells others neither who is connected nor an
// unlisted tournament's code.
State as_told_to_others(State state, const Terms& terms);

// How a part of the core learns what happens to matches. A listener is called at once, so whatever it records
// is in the same transaction as the event itself.
class MatchListener {
public:
    virtual ~MatchListener() = default;

    // The match has come into memory, new or from disk. Its state hasn't been published yet.
    virtual void opened(LiveMatch& /*live*/) {}

    // Called after opening, and after each change to a round that leaves the match unfinished: there is a
    // position to answer, or a pause before the next round. The new state hasn't been published yet.
    virtual void turn_began(LiveMatch& /*live*/) {}

    // The match's `is_held` has changed. The new state hasn't been published yet.
    virtual void hold_changed(LiveMatch& /*live*/) {}

    // The match has left memory, to sleep on disk or because it has ended.
    virtual void closed(const Match& /*match*/) {}

    // Comes after `closed`, so its players are free to be seated again.
    virtual void ended(const Match& /*match*/) {}
};

}  // namespace ttt::server
