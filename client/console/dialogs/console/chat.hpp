#pragma once

#include <string>

#include "client/console/dialogs/console/console.hpp"

namespace ttt::client {

void hear(Console& console, const Chat& chat);

// Acts on `say`, `mute` and `unmute`. False for any other line.
bool obey_chat_command(Console& console, const std::string& line);

}  // namespace ttt::client
