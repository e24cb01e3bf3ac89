#pragma once

#include <memory>

#include "client/bots/program.hpp"
#include "protocol/match.hpp"

namespace ttt::client {

enum class Language : std::uint8_t { ttt, gomocup, codingame };

constexpr auto spellings(Language /*tag*/) {
    return spelled("ttt", "gomocup", "codingame");
}

// The extra time that a program gets for its first move.
inline constexpr std::chrono::milliseconds time_to_start{2000};

struct Choice {
    Decision decision;    // not yet checked for legality
    std::string printed;  // the move as the program printed it
};

// Gets moves from a program, whichever protocol the program speaks.
class BotProtocol {
public:
    virtual ~BotProtocol() = default;

    // Asks for a move for the side to move.
    virtual Expected<Choice, Fault> choose(const State& state, TimeLimit limit) = 0;

    // Called after a round that had no fault.
    virtual void round_ended() {}
};

std::unique_ptr<BotProtocol> make_brain(Language language, Program& program);

}  // namespace ttt::client
