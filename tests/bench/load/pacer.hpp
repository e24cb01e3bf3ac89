#pragma once

#include <deque>
#include <vector>

#include "tests/bench/load/crowd.hpp"

namespace ttt::load {

// Has each of a paired crowd's matches make a move a second, evenly spread. A wait runs from when the move
// was due, not from when it was sent, so a server that holds the bots up is charged for it.
class Pacer {
public:
    explicit Pacer(Crowd& crowd);
    Pacer(const Pacer&) = delete;  // the crowd refers to it
    Pacer& operator=(const Pacer&) = delete;

    // Makes the moves that are due, and listens for up to a millisecond.
    void step();

    // Until each move reached the opponent, since the last call.
    std::vector<Duration> take_waits() { return std::exchange(waits_, {}); }

    // How late the generator itself noticed each move to be due, because it was busy or had no core.
    const std::vector<Duration>& own_delays() const { return own_delays_; }

    // Throws if a move is more than this overdue.
    void require_none_older_than(Duration limit) const;

private:
    struct Match {
        std::deque<Instant> due;
        bool is_move_sent = false;
    };

    void move_if_due(std::size_t match);

    Crowd& crowd_;
    std::vector<Match> matches_;
    Instant began_ = SteadyClock::now();
    std::int64_t scheduled_ = 0;
    std::vector<Duration> waits_;
    std::vector<Duration> own_delays_;
};

}  // namespace ttt::load
