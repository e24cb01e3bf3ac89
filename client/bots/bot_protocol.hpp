#pragma once

#include <memory>

#include "client/bots/program.hpp"
#include "protocol/match.hpp"

namespace ttt::client {

enum class Language : std::uint8_t { ttt, gomocup };

// What a first move gets on top of its own time.
inline constexpr std::chrono::milliseconds time_to_start{2000};

struct Choice {
    Position cell;        // which nobody has checked
    std::string printed;  // the program's own words for it
};

// A program as the chooser of moves, whichever language it speaks.
class BotProtocol {
public:
    virtual ~BotProtocol() = default;

    // For the mover.
    virtual Expected<Choice, Fault> choose(const State& state, TimeLimit limit) = 0;

    // After a round without a fault.
    virtual void round_ended() {}
};

std::unique_ptr<BotProtocol> make_brain(Language language, Program& program);

}  // namespace ttt::client
