#pragma once

#include "protocol/all.hpp"
#include "protocol/match.hpp"

// What to ask for after a match has ended in this state.
namespace ttt::client {

// A `rematch` would let the same player start, since a guest can't take the host's seat.
request::Play with_other_starter(const State& state, const std::optional<Openings>& openings);

// One strength up after a win over the computer, and one down after a loss.
std::optional<request::Play> next_step_after(const State& state, const std::optional<Openings>& openings);

}  // namespace ttt::client
