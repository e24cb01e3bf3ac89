#pragma once

#include "client/bots/bot.hpp"
#include "common/game/game.hpp"

namespace ttt::client {

// As a server would tell it to the mover. A new `round` tells a bot that a game has begun.
State state_of(const Game& game, const std::string& match, int round = 1);

// A bot's program, as something that gives legal moves or faults.
class Runner {
public:
    Runner(const Bot& bot, int memory_mib, BotLog& log, BetweenQuestions between);

    // For the mover. The program is stopped after a fault, unless that was an illegal move.
    Expected<Position, Fault> move(const State& state, const TimeLimit& limit);

    void round_ended() { protocol_->round_ended(); }
    void stop() { program_.stop(); }

    // Even an illegal one.
    bool has_printed_a_move() const { return has_printed_a_move_; }

    // Whether it last ended well without reading its turn, as a module of functions does.
    bool did_nothing() const { return did_nothing_; }

    Duration time_used() const { return program_.time_used(); }

private:
    const Bot& bot_;
    Program program_;
    std::unique_ptr<BotProtocol> protocol_;
    bool has_printed_a_move_ = false;
    bool did_nothing_ = false;
};

}  // namespace ttt::client
