#pragma once

#include <mutex>
#include <set>

#include "client/bots/options.hpp"
#include "client/bots/parallel.hpp"
#include "client/bots/runner.hpp"
#include "client/shared/unattended_session.hpp"

namespace ttt::client {

// Separates the two faults in the note of a round that both bots lost.
inline constexpr std::string_view then_the_other = "; given the position, the other ";

// Has a program play every match of a signed-in session. On a fault it resigns the round, with a note that
// names the fault.
class BotPlayer {
public:
    // Called after a fault in `state`. Returns the opponent's fault if both bots are to lose the round.
    using TryOpponent = std::function<std::optional<Fault>(const State& state)>;

    // The program runs only while this holds `cores`.
    BotPlayer(UnattendedSession& unattended, const Bot& bot, const BotOptions& options, BotLog& log,
              FairSemaphore& cores, TryOpponent try_opponent = {});

    // Keeps playing until the server sends an event.
    Message next_event() { return next_event_before(never).value_or(Error()); }
    // Returns nothing if the bot is idle at the deadline.
    std::optional<Message> next_event_before(Instant deadline);

    // Returns the program's decision for whoever is to act. Any thread may call this, with its own session.
    Expected<Decision, Fault> choose(const State& state, UnattendedSession& caller);

private:
    void act_on(const State& state);
    void take_turn(const State& state);
    void give_up_round(const State& state, const Fault& fault);
    std::optional<Fault> fault_if_hopeless(const State& state) const;
    void send(const Request& request);

    UnattendedSession& unattended_;
    ClientSession& session_;
    const BotOptions& options_;
    FairSemaphore& cores_;
    TryOpponent try_opponent_;
    std::optional<State> latest_;  // empty once the state has been acted on

    std::mutex mutex_;  // guards the members below
    BotLog& log_;
    Runner runner_;
    int timeouts_running_ = 0;  // consecutive rounds lost by timeout
    // The boards on which the program timed out before it had ever printed a move.
    std::set<std::vector<std::string>> hung_boards_;
    std::pair<std::string, int> faulted_round_;  // the match and round of the latest fault
    std::pair<std::string, int> moved_in_;
};

}  // namespace ttt::client
