#pragma once

#include "client/bots/bot.hpp"
#include "common/game/game.hpp"

namespace ttt::client {

// Returns the state that a server would send the mover. A new `round` tells a bot that a game has begun.
State state_of(const Game& game, const std::string& match, int round = 1);

// Runs a bot's program, and turns its answers into legal moves or faults.
class Runner {
public:
    Runner(const Bot& bot, int memory_mib, BotLog& log, BetweenQuestions between);

    // Asks for a move, or in swap2 for a move or a side. Any fault but an illegal move stops the program.
    Expected<Decision, Fault> move(const State& state, const TimeLimit& limit);

    void round_ended() { protocol_->round_ended(); }
    void stop() { program_.stop(); }

    // An illegal move counts too.
    bool has_printed_a_move() const { return has_printed_a_move_; }

    // Whether the program last exited cleanly without reading its turn, as a module of functions does.
    bool did_nothing() const { return did_nothing_; }

    Duration time_used() const { return program_.time_used(); }

private:
    Expected<Decision, Fault> decide(const State& state, const TimeLimit& limit);
    bool plays_as_on_codingame(Settings settings, const TimeLimit& limit) const;

    const Bot& bot_;
    Program program_;
    std::unique_ptr<BotProtocol> protocol_;
    bool has_printed_a_move_ = false;
    bool did_nothing_ = false;
    std::optional<bool> speaks_codingame_;  // found out after a fault
};

}  // namespace ttt::client
