#pragma once

#include <string_view>

// Each program that the client starts runs under a keeper: the client's own file, run again under this name.
// The keeper adopts whatever the program leaves behind. When the program ends, or the client does in any way,
// it kills them all.
namespace ttt::client {

inline constexpr std::string_view keeper_name = "ttt-keeper";

// A socket to the client, which never writes to it. The keeper's last act is to send the program's wait
// status.
inline constexpr int lifeline_descriptor = 3;

// Sent in place of a status, if the machine can't start the program.
inline constexpr int never_started = -1;

// `words` are the program's.
[[noreturn]] void keep(char* const* words);

}  // namespace ttt::client
