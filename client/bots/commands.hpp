#pragma once

#include <functional>

#include "client/shared/command_line.hpp"

namespace ttt::client {

using PlayByHand = std::function<void(const WaitingBot&)>;

// Adds `bot`, `arena` and `grade`, and `--bot` to the console's `computer`.
void add_bot_commands(CommandLine& line, const PlayByHand& play_by_hand);

// The client starts itself again to supervise each bot's processes. In a supervisor, this never returns.
void supervise_if_asked(int argc, char** argv);

}  // namespace ttt::client
