#pragma once

#include <mutex>
#include <set>

#include "client/bots/options.hpp"
#include "client/bots/parallel.hpp"
#include "client/bots/runner.hpp"
#include "client/shared/unattended_session.hpp"

namespace ttt::client {

// Between the two faults in the note of a round that both lost.
inline constexpr std::string_view then_the_other = "; given the position, the other ";

// Has a program play every match that a signed-in link is given. A fault gives the round up, with a note that
// names it.
class BotPlayer {
public:
    // Hears of a fault in that state, and gives the opponent's if both are to lose the round.
    using TryOpponent = std::function<std::optional<Fault>(const State& state)>;

    // The program runs only while this holds `cores`.
    BotPlayer(UnattendedSession& link, const Bot& bot, const BotOptions& options, BotLog& log,
              FairSemaphore& cores, TryOpponent try_opponent = {});

    // Plays on until the server has something to say.
    Message next_event();

    // What it would play for the mover. Any thread may call this, with a link of its own.
    Expected<Position, Fault> choose(const State& state, UnattendedSession& caller);

private:
    void act_on(const State& state);
    void take_turn(const State& state);
    void give_up_round(const State& state, const Fault& fault);
    std::optional<Fault> validate_trying(const State& state) const;
    void send(const Request& request);

    UnattendedSession& link_;
    ClientSession& session_;
    const BotOptions& options_;
    FairSemaphore& cores_;
    TryOpponent try_opponent_;
    std::optional<State> latest_;  // unless it has been acted on

    std::mutex mutex_;  // for the rest
    BotLog& log_;
    Runner runner_;
    int timeouts_running_ = 0;                        // rounds that it has lost so, one after another
    std::set<std::vector<std::string>> hung_boards_;  // until it has printed a move
    std::pair<std::string, int> faulted_round_;       // the last, of a match
    std::pair<std::string, int> moved_in_;
};

}  // namespace ttt::client
